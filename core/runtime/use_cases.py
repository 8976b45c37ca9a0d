"""A use case is a plain function of a transaction. These turn one into a coroutine of an App."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from core.runtime.app import App, Caller
from core.storage.transactions import BatchWriter, Reader, Writer

P = ParamSpec("P")
T = TypeVar("T")
UseCase: TypeAlias = Callable[Concatenate[App, P], Coroutine[Any, Any, T]]


def read(work: Callable[Concatenate[Reader, P], T]) -> UseCase[P, T]:
    """Runs on a snapshot, beside the writers."""

    @wraps(work)
    async def run(app: App, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await app.database.read(lambda tx: work(tx, *args, **kwargs))

    return run


def long_read(work: Callable[Concatenate[Reader, P], T]) -> UseCase[P, T]:
    """Like `read`, for work that is slow or comes in a rush. Few run at once."""

    @wraps(work)
    async def run(app: App, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await app.database.read(lambda tx: work(tx, *args, **kwargs), is_long=True)

    return run


def write(work: Callable[Concatenate[Writer, P], T]) -> UseCase[P, T]:
    """Runs in a transaction of its own, and may touch any row."""

    @wraps(work)
    async def run(app: App, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await app.database.write(lambda tx: work(tx, *args, **kwargs))

    return run


def batched_write(
    work: Callable[Concatenate[BatchWriter, Caller, P], T],
) -> Callable[Concatenate[App, Caller, P], Coroutine[Any, Any, T]]:
    """Touches only the caller's rows, and shares a commit with other players' moves."""

    @wraps(work)
    async def run(app: App, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await app.database.write_batched(
            lambda tx: work(tx, caller, *args, **kwargs), caller.id
        )

    return run
