"""Who may reach a server, and what they may do there."""

from dataclasses import dataclass, field
from ipaddress import ip_address

from ..home.errors import PaperhouseError

PASSWORD_VARIABLE = "PAPERHOUSE_PASSWORD"


@dataclass(frozen=True)
class Access:
    password: str = field(default="", repr=False)
    is_read_only: bool = False
    is_on_network: bool = False


def grant_access(address: str, password: str, is_read_only: bool, is_public: bool) -> Access:
    """For a server that is to listen on this IP address."""
    # A file of secrets ends in a line break, which nobody can type into a form.
    access = Access(password.strip(), is_read_only, not ip_address(address).is_loopback)
    if is_public and not is_read_only:
        raise PaperhouseError("--public lets anyone in, so it needs --read-only as well.")
    if is_public and access.password:
        raise PaperhouseError(
            f"--public lets anyone in, but {PASSWORD_VARIABLE} is set. Drop one of the two."
        )
    if access.is_on_network and not (access.password or is_public):
        raise PaperhouseError(
            f"Other machines could reach {address}. Set {PASSWORD_VARIABLE}, or let anyone read"
            " everything with --public --read-only."
        )
    return access
