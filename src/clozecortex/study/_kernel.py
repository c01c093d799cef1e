"""The Python kernel in which a notebook is executed."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

import psutil
import zmq
from jupyter_client.asynchronous import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from traitlets import Type

# To remove its unfinished files.
_GRACE_SECONDS = 3


class _Channel(AsyncZMQSocketChannel):
    """Does not miss a reply that arrives as a message is sent.

    nbclient sends an Output widget's state while it waits for a cell's reply. ZeroMQ signals an
    arrival once, and jupyter_client's way of sending uses that signal up, so the wait never ends.
    """

    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        self.socket.get(zmq.EVENTS)  # which wakes whoever waits


class _Client(AsyncKernelClient):
    shell_channel_class = Type(_Channel)


class OwnKernel(AsyncKernelManager):
    """Starts this interpreter, whatever else the user has registered as "python3"."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
        self.client_factory = _Client

    async def _async_interrupt_kernel(self) -> None:
        """Not done. Before a shutdown it only makes an idle kernel report an error."""


def with_kernel(
    execute: Callable[[type], object], cwd: Path, settings: Mapping[str, str], halt: Event
) -> None:
    """Call `execute` with a class of kernels that start in `cwd`, with `settings` as variables.

    Ctrl-C ends the kernel, and so does `halt`. `execute` has a thread of its own, so that the
    interruption does not land in the midst of its sockets.
    """
    kernels: list[Any] = []

    class Kernel(OwnKernel):
        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            options |= {"cwd": str(cwd), "env": {**os.environ, **settings}}
            await super().start_kernel(**options)
            kernels.append(self.provisioner)

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(execute, Kernel)
        try:
            while not wait([running], 0.2).done:  # on Windows, an endless wait is deaf to Ctrl-C
                if halt.is_set():
                    raise KeyboardInterrupt
        finally:
            stop = psutil.Process.terminate
            while not running.done():
                for kernel in kernels:
                    _stop(kernel.pid, stop)
                with suppress(KeyboardInterrupt):
                    wait([running], _GRACE_SECONDS if kernels else 0.1)
                stop = psutil.Process.kill if kernels else stop
        running.result()


def _stop(pid: int, how: Callable[[psutil.Process], None]) -> None:
    with suppress(psutil.NoSuchProcess):
        kernel = psutil.Process(pid)
        for process in [kernel, *kernel.children(recursive=True)]:  # such as Dask's workers
            with suppress(psutil.NoSuchProcess):
                how(process)
