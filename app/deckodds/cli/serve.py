"""`deckodds serve`"""

import signal
import sys

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), help="Default: DECKODDS_PORT, or 8000.")
def serve(host: str, port: int | None) -> None:
    """Serve the calculator."""
    from waitress.server import create_server

    from deckodds.web import create_app
    from deckodds.web.lanes import THREADS
    from deckodds.web.process import tune_process
    from deckodds.web.settings import Settings

    settings = Settings.from_environment()
    port = settings.port if port is None else port
    tune_process()
    try:
        # The app decides which proxies to trust, so their headers must reach it.
        server = create_server(
            create_app(settings), host=host, port=port, threads=THREADS, clear_untrusted_proxy_headers=False
        )
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Cannot listen on {host}:{port} ({error}). Try another --port or --host.") from None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    address = (
        f"http://{f'[{host}]' if ':' in host else host}:{getattr(server, 'effective_port', port)}{settings.url_prefix}/"
    )
    click.echo(f"Deckodds is at {address} (Ctrl+C stops it)")
    server.run()
