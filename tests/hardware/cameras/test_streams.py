"""Streams that are not quite standard open, and one that fails names its cause."""

import base64
import socket
import ssl
from contextlib import closing
from datetime import datetime, timedelta
from ipaddress import ip_address

import av.error
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from hardware.cameras.addresses import well_formed
from hardware.cameras.discover import preview, source_for
from hardware.cameras.stream_faults import why_not_open
from hardware.errors import DeviceError
from tests.hardware.cameras.helpers import MjpegServer


@pytest.fixture
def server():
    with MjpegServer() as running:
        yield running


@pytest.fixture
def secure(tmp_path):
    """With a certificate of its own making, in camera.pem."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=camera")
    days = [datetime.now() + timedelta(days=each) for each in (-2, 2)]
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *days)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem, plain = serialization.Encoding.PEM, (serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "camera.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    (tmp_path / "key.pem").write_bytes(key.private_bytes(pem, *plain))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "camera.pem", tmp_path / "key.pem")
    with MjpegServer(context) as running:
        yield running


def test_a_boundary_may_follow_its_picture(server):
    server.opening, server.closing = b"", server.opening
    with closing(source_for(server.url)) as stream:
        stream.open()
        assert [round(stream.read().image.mean() / 8) for _ in range(4)] == [1, 2, 3, 4]
        assert stream.codec == "MJPG"


@pytest.mark.parametrize(
    ("typed", "password"),
    [*((each, each) for each in ("po#nd", "po/nd", "p@n:d?", "100% é+", "[1]")), ("po%23nd", "po#nd")],
)
def test_a_password_is_taken_as_it_is_typed(server, typed, password):
    server.authorization = "Basic " + base64.b64encode(f"ann:{password}".encode()).decode()
    address = server.url.replace("://", f"://ann:{typed}@")
    assert source_for(address).name == server.url
    assert preview(address).shape == (120, 160, 3)


@pytest.mark.parametrize("rest", ["camera:81/video@720p", "camera/a:b@c", "[::1]:81/a@b", "camera:81/v?user=a@b"])
def test_an_at_sign_in_the_path_or_query_is_no_password(rest):
    assert well_formed(f"HTTP://{rest}") == f"http://{rest}"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("/video", "/video", "wants a password"),
        ("://", "://ann:wrong@", "refuses the user name or the password"),
        ("/video", "/gone", "has nothing at"),
        ("/video", "/busy", "answers with an error"),
        ("/video", "/", "not with video"),
        ("http:", "https:", "does not take a secure connection. Try http://"),
    ],
)
def test_a_camera_that_answers_is_not_blamed_on_the_wifi(server, old, new, cause):
    server.authorization = "Basic secret"
    with pytest.raises(DeviceError, match=cause) as fault:
        preview(server.url.replace(old, new))
    assert "wrong" not in str(fault.value)


def test_a_snapshot_is_no_stream(server):
    with closing(source_for(server.url.replace("video", "snapshot"))) as stream:
        stream.open()
        stream.read()
        with pytest.raises(DeviceError, match="only one picture"):
            stream.read()


def test_a_closed_port_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        with pytest.raises(DeviceError, match=f"nothing answers on port {port}"):
            preview(f"http://127.0.0.1:{port}/video")


@pytest.mark.parametrize(("fault", "cause"), [(socket.gaierror, "No device is called"), (TimeoutError, "same Wi-Fi")])
def test_a_camera_that_is_not_there_is_named(monkeypatch, fault, cause):
    def connect(*_):
        raise fault

    monkeypatch.setattr(socket, "create_connection", connect)
    assert cause in why_not_open("rtsp://camera/live", "camera", av.error.ExitError(0, ""), trusted=False)


def test_a_cameras_own_certificate_is_named_and_can_be_trusted(secure, tmp_path, monkeypatch):
    with pytest.raises(DeviceError, match="certificate.*#trust.*http://127.0.0.1"):
        preview(secure.url)
    assert preview(secure.url + "#trust").shape == (120, 160, 3)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "camera.pem"))
    assert preview(secure.url).shape == (120, 160, 3)
