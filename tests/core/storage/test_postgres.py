"""PostgreSQL as hosts hand it out."""

import asyncio
import ssl
import subprocess
import uuid
from contextlib import suppress

import pytest
import sqlalchemy as sa

from core.errors import SetupError
from core.storage.engine import create_engine, parse_url
from core.storage.migrate import check_server, migrate
from tests.loopback.relay import relay


@pytest.fixture
def url(database_url):
    if database_url.startswith("sqlite"):
        pytest.skip("PostgreSQL only")
    return database_url


async def run(url, statement):
    engine = create_engine(parse_url(url), writes=False)
    try:
        async with engine.connect() as connection:
            driver = (await connection.get_raw_connection()).driver_connection
            return await driver.fetchval(statement)  # outside any transaction
    finally:
        await engine.dispose()


def changed(url, **parts):
    return sa.make_url(url).set(**parts).render_as_string(hide_password=False)


@pytest.mark.parametrize(
    "query",
    [
        "connect_timeout=10",
        "sslmode=prefer&channel_binding=prefer&gssencmode=disable",
        "ssl=false",
        "keepalives=1&keepalives_idle=30&target_session_attrs=read-write",
        "pgbouncer=true&connection_limit=1&schema=public",
        "prepared_statement_cache_size=0",
    ],
)
async def test_parameters_meant_for_any_driver_work(url, query):
    await migrate(parse_url(f"{url}?{query}"))
    assert await run(f"{url}?{query}", "SELECT count(*) FROM alembic_version") == 1


@pytest.mark.parametrize(
    ("query", "setting"),
    [("application_name=x", "application_name"), ("options=-c%20search_path%3Dx", "search_path")],
)
async def test_settings_reach_the_server(url, query, setting):
    assert await run(f"{url}?{query}", f"SHOW {setting}") == "x"


async def test_the_address_may_be_in_the_parameters(url):
    real = sa.make_url(url)
    query = {"host": real.host, "port": str(real.port or 5432), "dbname": real.database}
    moved = sa.URL.create("postgres", real.username, real.password, query=query)
    assert await run(changed(moved), "SELECT current_database()") == real.database


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmod=require", "sslmod"),
        ("host=127.0.0.1&port=usual", "port"),
        ("sslmode=always", "sslmode"),
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmode=verify-full&sslrootcert=missing.pem", "missing.pem, but there is no such file"),
    ],
)
async def test_a_parameter_that_cannot_be_met_is_named(url, query, cause):
    with pytest.raises(SetupError, match=cause):
        await migrate(parse_url(f"{url}?{query}"))


def certificate(file):
    """Writes a self-signed one for 127.0.0.1, and its key, and returns a server's TLS context."""
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=db"
    options = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", file, "-keyout", f"{file}.key"]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file, f"{file}.key")
    return context


async def test_the_server_s_certificate_is_checked(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    real, context = sa.make_url(url), certificate("ca.pem")
    certificate("other.pem")

    async def serve_with_tls(reader, writer):
        await reader.readexactly(8)  # The client asks for TLS.
        writer.write(b"S")
        with suppress(OSError):
            await writer.start_tls(context)
            await relay(reader, writer, real.host, real.port)

    async with await asyncio.start_server(serve_with_tls, "127.0.0.1", 0) as server:
        secure = changed(url, host="127.0.0.1", port=server.sockets[0].getsockname()[1])
        await migrate(parse_url(f"{secure}?sslmode=verify-full&sslrootcert=ca.pem"))
        for roots in ("other.pem", "system"):
            with pytest.raises(SetupError, match="certificate verify failed"):
                await migrate(parse_url(f"{secure}?sslmode=verify-full&sslrootcert={roots}"))


async def test_an_encoding_that_cannot_hold_names_is_refused(url):
    name = f"test_{uuid.uuid4().hex}"
    await run(url, f"CREATE DATABASE {name} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    try:
        for start in (check_server, migrate):
            with pytest.raises(SetupError, match=r"LATIN1.*CREATE DATABASE .* 'UTF8'"):
                await start(parse_url(changed(url, database=name)))
    finally:
        await run(url, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.parametrize("right", ["CREATE", "ALL"])
async def test_the_remedy_for_missing_rights_works(url, right):
    user = f"Test-{uuid.uuid4().hex}"
    await run(url, f"""CREATE USER "{user}" PASSWORD 'secret'""")
    await run(url, f"REVOKE {right} ON SCHEMA public FROM PUBLIC")
    theirs = parse_url(changed(url, username=user, password="secret"))
    try:
        for start in (check_server, migrate):
            with pytest.raises(SetupError, match="may not create tables") as caught:
                await start(theirs)
        await run(url, str(caught.value).partition("run: ")[2])
        await migrate(theirs)
    finally:
        await run(url, f'DROP OWNED BY "{user}" CASCADE')
        await run(url, f'DROP USER "{user}"')
