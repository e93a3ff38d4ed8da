"""One trace, held open by one process."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from .result import QueryResult


class TraceProcessorException(Exception):
    """The trace cannot be opened, or the SQL has failed."""


@dataclass(frozen=True)
class TraceProcessorConfig:
    bin_path: str | os.PathLike[str] = "zonescope"
    stdlib: Sequence[str | os.PathLike[str]] = ()
    """A checkout of Perfetto, and folders of your own modules."""


def _end(process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
    process.kill()
    with suppress(BrokenPipeError), process, log:
        pass


class TraceProcessor:
    """What one query creates is there for the next. One thread at a time may use it."""

    def __init__(self, trace: str | os.PathLike[str], config: TraceProcessorConfig = TraceProcessorConfig()) -> None:
        command = [os.fspath(config.bin_path), "query", os.path.abspath(trace), "--serve"]
        command += [f"--stdlib={os.fspath(folder)}" for folder in config.stdlib]
        self._log = tempfile.TemporaryFile()
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log)
        except OSError as error:
            self._log.close()
            raise TraceProcessorException(f"cannot start {command[0]}; set bin_path in the config: {error}") from error
        self._close = weakref.finalize(self, _end, self._process, self._log)
        self._receive()
        self.warnings = self._read_log()
        """What was damaged in the file, or is not shown."""

    def query(self, sql: str) -> QueryResult:
        if not self._close.alive or self._process.stdin is None:
            raise TraceProcessorException("the trace is closed")
        # If the process has ended, the answer tells why.
        with suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps(sql).encode() + b"\n")
            self._process.stdin.flush()
        return self._receive()

    def close(self) -> None:
        self._close()

    def __enter__(self) -> TraceProcessor:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read_log(self) -> list[str]:
        self._log.seek(0)
        return self._log.read().decode(errors="replace").splitlines()

    def _receive(self) -> QueryResult:
        result = QueryResult([], [])
        try:
            for line in self._process.stdout or ():
                answer = json.loads(line)
                if isinstance(answer, list):
                    result.rows.append(answer)
                elif "columns" in answer:
                    result = QueryResult(answer["columns"], [])
                else:
                    break
            else:
                status = self._process.wait()
                raise TraceProcessorException((self._read_log() or [f"zonescope ended with status {status}"])[-1])
        except BaseException:
            # After Ctrl+C too: the rest of this answer would be taken for the next one's.
            self.close()
            raise
        if "error" in answer:
            raise TraceProcessorException(f"line {answer['line']}: {answer['error']}")
        return result
