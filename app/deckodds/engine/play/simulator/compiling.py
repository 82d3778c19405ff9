"""How the simulator's classes become flat records, and its functions machine code.

A record is passed as one pointer, and nothing is allocated or reference-counted while games are played.
"""

import mmap
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import llvmlite.binding as llvm  # type: ignore[import-untyped]
import numba
import numpy as np
from numba.core import codegen, compiler

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"no_cfunc_wrapper": True, "error_model": "numpy", "_nrt": False}
_SCALARS: dict[type, np.dtype[Any]] = {int: np.dtype("i8"), bool: np.dtype("?"), float: np.dtype("f8")}


@cache
def dtype_of(annotation: Any) -> np.dtype[Any]:
    """A class is a record of its annotated fields. `Annotated[list[T], n]` is n of T, in place."""
    if get_origin(annotation) is Annotated:
        items, length = get_args(annotation)
        return np.dtype((dtype_of(get_args(items)[0]), (length,)))
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    return np.dtype([(name, dtype_of(field)) for name, field in annotation.__annotations__.items()], align=True)


def blank(record: type) -> Any:
    """An array of one zeroed record. The system gives it memory only where it is written to."""
    return np.frombuffer(mmap.mmap(-1, dtype_of(record).itemsize, access=mmap.ACCESS_COPY), dtype_of(record))


class _Piece(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into its callers.

    Numba would optimise and assemble each function together with all that it calls, at every level of the calls.
    """

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Whole(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        # Once the pieces are private, LLVM can drop the error codes that Numba passes between them.
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"
        # Loops here run over a handful of cards, which unrolling and vectorising only slow down.
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


class _PieceCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Piece(self.state.targetctx.codegen(), function.__name__)
        self.state.flags.no_compile = True
        # Numba files a function under its entry point, which has to be a built-in of its own.
        result = super().compile_extra(function)._replace(entry_point=object().__sizeof__)
        self.state.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result


class _WholeCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Whole(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


def compiled(function: F) -> F:
    """For compiled callers only. It is compiled when one first needs it, for the annotated types alone.

    Left to itself, Numba compiles a function again for each constant that it is called with.
    """
    dispatcher: Any = numba.njit(pipeline_class=_PieceCompiler, no_cpython_wrapper=True, **_OPTIONS)(function)
    parameters = [annotation for name, annotation in function.__annotations__.items() if name != "return"]
    template = dispatcher.get_call_template

    def for_annotated_types(_: object, keywords: object) -> object:
        return template(tuple(numba.from_dtype(dtype_of(parameter)) for parameter in parameters), keywords)

    dispatcher.get_call_template = for_annotated_types
    return cast(F, dispatcher)


def entry_point(function: F) -> F:
    """The compiled function that Python calls. It runs without the GIL."""
    return cast(F, numba.njit(pipeline_class=_WholeCompiler, nogil=True, **_OPTIONS)(function))
