"""SQL over performance traces, in the shape of Perfetto's Python package."""

from .processor import TraceProcessor, TraceProcessorConfig, TraceProcessorException
from .result import QueryResult, Row

__all__ = ["QueryResult", "Row", "TraceProcessor", "TraceProcessorConfig", "TraceProcessorException"]
