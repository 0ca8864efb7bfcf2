"""Connects to a Dask scheduler, or says why that cannot be done."""

import logging
import socket
import ssl

import distributed
from distributed.comm.addressing import parse_address, parse_host_port

from symfold.text.errors import InputError
from symfold.text.escape import quoted

CONNECT_SECONDS = 3
_PROBE_SECONDS = 1
_SETTINGS = "Dask's distributed.comm.tls settings"


def connect(address: str) -> distributed.Client:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)

    def refusal(cause: str) -> InputError:
        return InputError(f"cannot reach the scheduler {quoted(address)}: {cause}")

    try:
        scheme, location = parse_address(address)
        place = parse_host_port(location)
        if scheme not in ("tcp", "tls", "ws", "wss") or not 0 < place[1] < 1 << 16:
            raise ValueError(address)
    except (ValueError, TypeError):
        raise refusal("expected tcp://HOST:PORT or tls://HOST:PORT") from None
    try:
        security = distributed.Security()
        context = security.get_connection_args("client")["ssl_context"]
    except (OSError, ValueError, AssertionError) as error:
        raise refusal(f"the files in {_SETTINGS} cannot be used: {error}") from error
    is_encrypted = scheme in ("tls", "wss")
    if is_encrypted and context is None:
        raise refusal(f"TLS needs certificates; name ca-file and client.cert in {_SETTINGS}")
    if security.require_encryption and not is_encrypted:
        raise refusal("Dask is set to require encryption, so the address must start with tls://")
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, AssertionError) as error:
        raise refusal(_cause(place, context if is_encrypted else None)) from error


def _cause(place: tuple[str, int], context: ssl.SSLContext | None) -> str:
    """Dask reports most failures as a timeout, so try the first steps again without it."""
    try:
        connection = socket.create_connection(place, _PROBE_SECONDS)
    except socket.gaierror:
        return "the host's name is not known"
    except OSError:
        return "no answer"
    with connection:
        if context is None:
            return "no Dask scheduler answers there in plain TCP; if it uses TLS, write tls://"
        try:
            with context.wrap_socket(connection, server_hostname=place[0]) as encrypted:
                if encrypted.recv(1):  # in TLS 1.3, a refusal comes after the handshake
                    return "TLS works, but no Dask scheduler answers there"
        except ssl.SSLCertVerificationError as error:
            return f"its certificate is not trusted ({error.verify_message}); check {_SETTINGS}"
        except ssl.SSLError as error:
            if error.reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
                return "it does not use TLS; write tcp://"
        except TimeoutError:
            return "no answer"
        except OSError:
            pass
    return f"it refused this machine's certificate; check {_SETTINGS}"
