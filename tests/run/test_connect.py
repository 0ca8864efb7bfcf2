import socket
from functools import partial

import dask
import pytest
import trustme
from distributed import Security

from symfold import InputError
from symfold.run.workers import open_workers


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The certificates of the cluster's own authority, and of a stranger."""
    folder = tmp_path_factory.mktemp("tls")
    for name in ("own", "stranger"):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(folder / f"{name}-ca")
        leaf = authority.issue_cert("127.0.0.1")
        leaf.private_key_and_cert_chain_pem.write_to_path(folder / name)
    (folder / "garbage").write_text("not a certificate")
    return folder


@pytest.fixture(scope="module")
def address(open_cluster, files):
    roles = {f"tls_{role}_cert": str(files / "own") for role in ("client", "scheduler", "worker")}
    security = Security(tls_ca_file=str(files / "own-ca"), require_encryption=True, **roles)
    with open_cluster(1, "tls", security=security) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def _impatient(monkeypatch):
    monkeypatch.setattr("symfold.run.connect.CONNECT_SECONDS", 0.3)


def configured(files, authority, certificate):
    settings = {"ca-file": files / authority, "client.cert": files / certificate}
    return dask.config.set({f"distributed.comm.tls.{k}": str(v) for k, v in settings.items()})


def refusal(address):
    with pytest.raises(InputError) as raised, open_workers(scheduler=address):
        pass
    opening = f"cannot reach the scheduler '{address}': "
    assert str(raised.value).startswith(opening)
    return str(raised.value).removeprefix(opening)


def test_tls_needs_only_dasks_own_settings(address, files):
    with configured(files, "own-ca", "own"), open_workers(scheduler=address) as workers:
        assert workers.submit(partial(pow, 2, 5)).result(90) == 32


def test_tls_with_no_certificates_says_so(address, symfold):
    code, out, err = symfold("board", "solve", 5, "--scheduler", address)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "TLS needs certificates" in err


@pytest.mark.usefixtures("_impatient")
@pytest.mark.parametrize(
    ("authority", "certificate", "cause"),
    [
        ("stranger-ca", "own", "its certificate is not trusted"),
        ("own-ca", "stranger", "it refused this machine's certificate"),
        ("own-ca", "absent", "settings cannot be used: .*No such file"),
        ("garbage", "own", "settings cannot be used"),
    ],
)
def test_wrong_certificates_give_the_cause(address, files, authority, certificate, cause):
    with configured(files, authority, certificate), pytest.raises(InputError, match=cause):
        open_workers(scheduler=address).__enter__()


@pytest.mark.usefixtures("_impatient")
def test_the_wrong_scheme_gives_the_right_one(address, files, open_cluster):
    assert refusal(address.replace("tls:", "tcp:")).endswith("write tls://")
    with open_cluster(0) as plain, configured(files, "own-ca", "own"):
        assert refusal(plain.scheduler_address.replace("tcp:", "tls:")).endswith("write tcp://")


@pytest.mark.usefixtures("_impatient")
def test_an_unreachable_scheduler_is_one_clear_error(symfold):
    with socket.socket() as deaf:  # bound, so that no other program answers there
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        code, out, err = symfold("board", "solve", 5, "--scheduler", address)
    assert (code, out) == (2, "")
    assert err == f"error: cannot reach the scheduler '{address}': no answer\n"


@pytest.mark.parametrize("address", ["", "127.0.0.1", "ftp://127.0.0.1:1", "127.0.0.1:99999"])
def test_a_malformed_address_is_refused_before_any_connection(address):
    assert refusal(address).startswith("expected tcp://HOST:PORT")
