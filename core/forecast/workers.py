"""Shares work among processes that stop at once when told to, and never outlive their parent.

The standard pools do not: one waits for ever on a process that was killed, and the other cannot
stop work that has begun.
"""

import multiprocessing
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any, TypeVar

from core.errors import Refusal

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 60  # Windows can wait on no more pipes at once
_SECONDS_BETWEEN_CHECKS = 0.05


def in_processes(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    processes: int,
    *,
    may_fork: bool,
    check: Callable[[], None],
    meanwhile: Callable[[Task], Result] | None = None,
) -> Generator[Result, None, None]:
    """Yields each task's result, in any order. Closing the generator ends the processes.

    Each process gets its own copy of `work`. `check` is called often, and raises to stop it all.
    With `meanwhile`, this process does tasks itself until another is ready to.
    """
    context: Any = multiprocessing.get_context(
        "fork" if may_fork and sys.platform == "linux" else "spawn"
    )
    if sys.platform == "win32":
        processes = min(processes, _MOST_ON_WINDOWS)
    waiting = deque(tasks)
    workers: dict[Connection, BaseProcess] = {}
    try:
        for _ in range(min(processes, len(waiting))):
            check()
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            with theirs:  # once only the worker holds this end, its death closes the pipe
                process.start()
            workers[ours] = process
        while meanwhile and waiting and not wait(list(workers), 0):
            yield meanwhile(waiting.popleft())
        yield from _share_out(work, waiting, list(workers), check)
    finally:
        for process in workers.values():
            process.kill()
        for pipe, process in workers.items():
            process.join()
            pipe.close()


def _share_out(
    work: Callable[[Task], Result],
    waiting: deque[Task],
    starting: list[Connection],
    check: Callable[[], None],
) -> Generator[Result, None, None]:
    idle: list[Connection] = []
    busy: dict[Connection, Task] = {}
    while waiting or busy:
        check()
        while idle and waiting:
            pipe = idle.pop()
            busy[pipe] = waiting.popleft()
            with suppress(OSError):  # a dead worker is noticed below
                pipe.send(busy[pipe])
        if not (starting or busy):
            raise Refusal("the forecast's processes were stopped from outside; try again")
        ready = wait([*starting, *busy], _SECONDS_BETWEEN_CHECKS)
        for pipe in [pipe for pipe in starting if pipe in ready]:
            starting.remove(pipe)
            # The work is large, so sending it before the worker is ready to read would block.
            with suppress(EOFError, OSError):
                pipe.recv()
                pipe.send(work)
                idle.append(pipe)
        for pipe in [pipe for pipe in busy if pipe in ready]:
            task = busy.pop(pipe)
            try:
                answer = pipe.recv()
            except (EOFError, OSError):
                waiting.append(task)  # its worker has died, so another takes it over
                continue
            if isinstance(answer, Exception):
                raise answer
            idle.append(pipe)
            yield answer


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        pipe.send("ready")
        work = pipe.recv()
        while True:
            task = pipe.recv()
            try:
                answer = work(task)
            except Exception as error:
                error.add_note(f"In a forecast's process:\n{traceback.format_exc()}")
                answer = error
            pipe.send(answer)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
