"""Every setting of a server. docs/self-hosting.md lists them, and a test holds the two together."""

import os
import re

from limits import parse_many
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from deckodds.errors import DeckoddsError

PREFIX = "DECKODDS_"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    url_prefix: str = ""
    trusted_proxies: int = Field(0, ge=0)
    rate_limit: str = "900/minute"
    request_log: bool = True
    workers: int = Field(2, ge=1)
    port: int = Field(8000, ge=0, le=65535)

    @field_validator("url_prefix")
    @classmethod
    def _as_path(cls, prefix: str) -> str:
        if not re.fullmatch(r"[\w./~-]*", prefix, re.ASCII):
            raise ValueError("write a path such as /odds")
        return f"/{prefix.strip('/')}".removesuffix("/")

    @field_validator("rate_limit")
    @classmethod
    def _as_rate(cls, rate: str) -> str:
        if rate != "off":
            parse_many(rate)
        return rate

    @classmethod
    def from_environment(cls) -> "Settings":
        given = {name: os.environ.get(PREFIX + name.upper()) for name in cls.model_fields}
        try:
            return cls.model_validate({name: value for name, value in given.items() if value})
        except ValidationError as error:
            problem = error.errors()[0]
            name = PREFIX + str(problem["loc"][0]).upper()
            raise DeckoddsError("bad_input", f"{name}={problem['input']} will not do. {problem['msg']}.") from None
