"""`micnn dashboard`."""

from typing import Annotated

import typer

from micnn.paths import APP


def dashboard(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Port on 127.0.0.1. Default: the first free one from 8501.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in the web browser.")] = True,
) -> None:
    """Start the dashboard, for this computer only."""
    from streamlit.web.cli import main as streamlit

    options = [*([f"--server.port={port}"] if port else []), *([] if browser else ["--server.headless=true"])]
    streamlit(["run", str(APP / "dashboard.py"), *options], prog_name="streamlit")
