"""This machine's own certificate. Browsers give a page the camera only over HTTPS."""

import ipaddress
import os
import ssl
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

FILE_NAME = "https.pem"
_LIFETIME = timedelta(days=390)
"""With the backdating, under the 398 days that browsers allow."""
_BACKDATING = timedelta(days=2)
_RENEW_WITHIN = timedelta(days=1)


def tls_context(folder: Path, hosts: Iterable[str], now: datetime | None = None) -> ssl.SSLContext:
    """The kept certificate is used until it expires, since a new one brings the browser's warning back.

    It need not name a new address: a browser warns once of a self-signed certificate, whatever names it holds.
    """
    path, now = folder / FILE_NAME, now or datetime.now(UTC)
    names = [_general_name(host) for host in dict.fromkeys(hosts) if host.isascii()]
    if not _is_valid(path, now):
        _write(path, _new_pem(names, now))
    return _loaded(path)


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _loaded(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, password="")
    return context


def _is_valid(path: Path, now: datetime) -> bool:
    try:
        _loaded(path)
        kept = x509.load_pem_x509_certificate(path.read_bytes())
    except (OSError, ValueError):
        return False
    return kept.not_valid_before_utc <= now <= kept.not_valid_after_utc - _RENEW_WITHIN


def _new_pem(names: list[x509.GeneralName], now: datetime) -> bytes:
    """As Apple requires of a server's certificate: https://support.apple.com/103769."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Swampside")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _BACKDATING)
        .not_valid_after(now + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def _write(path: Path, pem: bytes) -> None:
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(pem)
