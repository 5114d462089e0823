"""Numba pipelines that leave a kernel as unoptimised IR, for its entry point to link.

By itself, Numba optimises every function together with all that it calls, and makes machine code of the
lot. In a deep call tree nearly all of that is thrown away, and it triples the time to compile. This rests
on Numba's private methods, so `pyproject.toml` allows no release newer than those tried.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import IRProcessing

from fireteam.jit._numba.index_pass import UnsignedIndices
from fireteam.jit._numba.pool_pass import OpenPools
from fireteam.jit._numba.range_pass import PlainRanges


class _WithoutEnvironment:
    """Numba's code generator, but not storing a Python environment in code that was never loaded."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        pass


class _LinkOnly(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _NotInlined(_LinkOnly):
    def add_ir_module(self, module: Any) -> None:
        # Edit the IR's attributes, because a Numba flag would compile a callee again for each set of flags
        # among its callers.
        for function in module.functions:
            if "alwaysinline" in function.attributes:
                function.attributes.discard("alwaysinline")
                function.attributes.add("noinline")
        super().add_ir_module(module)


class EntryCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        (passes,) = super().define_pipelines()
        passes.add_pass_after(OpenPools, IRProcessing)
        passes.finalize()
        return [passes]


class KernelCompiler(EntryCompiler):
    library_class = _LinkOnly

    def define_pipelines(self) -> Any:
        (passes,) = super().define_pipelines()
        passes.add_pass_after(UnsignedIndices, NopythonRewrites)
        passes.add_pass_after(PlainRanges, IRProcessing)
        passes.finalize()
        return [passes]

    def compile_extra(self, function: Any) -> Any:
        codegen = _WithoutEnvironment(self.state.targetctx.codegen())
        self.state.library = self.library_class(codegen, function.__qualname__)
        return super().compile_extra(function)


class SubroutineCompiler(KernelCompiler):
    library_class = _NotInlined
