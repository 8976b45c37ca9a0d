"""Standing between a client and its server, as a proxy does."""

import asyncio


async def relay(reader, writer, host, port, heard=lambda data: None):
    """Pass bytes both ways until both sides have closed. `heard` is shown the client's."""

    async def pipe(source, sink, heard):
        while data := await source.read(65_536):
            heard(data)
            sink.write(data)
        sink.close()

    far_reader, far_writer = await asyncio.open_connection(host, port)
    pipes = pipe(reader, far_writer, heard), pipe(far_reader, writer, lambda data: None)
    await asyncio.gather(*pipes, return_exceptions=True)
