"""`paperhouse mcp`."""

from importlib.util import find_spec

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .options import HomeOption


def mcp(home: HomeOption = None) -> None:
    """Serve the Model Context Protocol on standard input and output, for an assistant.

    It only reads. The assistant starts it, so name the home by its whole path.

    \b
      paperhouse mcp --home /srv/paperhouse-data
    """
    if not find_spec("mcp"):
        raise PaperhouseError("This needs the MCP SDK: install the extra, `paperhouse[mcp]`.")
    from ..web.assistant import create_server

    create_server(Home.locate(home)).run()
