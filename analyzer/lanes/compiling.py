"""How rules become machine code.

Left to itself, numba optimises and emits each function once for every caller above it, which for a whole game takes
minutes. Here a `rule` is only translated, and the `kernel` that reaches it is optimised once, as a whole.
"""

import gc
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, TypeVar, get_args

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import compiler, config, cpu, errors, typed_passes, types, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from analyzer.lanes.caching import Entry
from analyzer.lanes.digests import Reach, enrol

F = TypeVar("F", bound=Callable[..., Any])
Emit = Callable[..., Any]

# Each is called, with no arguments, when a kernel is not in the cache and compiling starts.
on_compile: list[Callable[[], None]] = []
# What LLVM is told of each rule, by its name there.
_attributes: dict[str, tuple[str, ...]] = {}
# The rules that have been translated for the kernel that is being compiled.
_translated: set[Any] = set()
# Linking reads all that is linked already, so rules are first joined in groups.
GROUP = 24


def primitive(function: Any, resolve: Callable[..., Any], emit: Emit, *matches: tuple[Any, ...]) -> None:
    """Teach numba a function: `resolve(*types)` gives its result's type or None, and `emit` writes its code.

    `matches` narrows `emit` to those argument types, for operators that numba already knows for other types.
    """

    class Template(AbstractTemplate):
        key = function
        prefer_literal = True

        def generic(self, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            args = tuple(arg if isinstance(arg, types.StringLiteral) else types.unliteral(arg) for arg in args)
            result = None if keywords else resolve(*args)
            return None if result is None else result(*args)

    enrol(function, resolve, emit)
    infer_global(function, types.Function(Template))
    for match in matches or [(types.VarArg(types.Any),)]:
        lower_builtin(function, *match)(emit)


def simple(function: Any, result: Any, write: Callable[..., Any]) -> None:
    """A primitive whose code `write(builder, *arguments)` gives. `result` is a type, or a function of theirs."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return write(builder, *args) or context.get_dummy_value()

    primitive(function, (lambda *args: result) if isinstance(result, types.Type) else result, emit)


class _Unoptimised(JITCodeLibrary):
    """A rule's translation, kept only to be linked into kernels."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _WholeProgram(JITCodeLibrary):
    """A kernel with all of its rules."""

    _optimize_functions = _Unoptimised._optimize_functions

    def finalize(self) -> None:
        needed = list(dict.fromkeys(self._linking_libraries))
        for library in needed:  # which grows
            if isinstance(library, _Unoptimised):
                needed += (other for other in dict.fromkeys(library._linking_libraries) if other not in needed)
        rules = [library._final_module for library in needed if isinstance(library, _Unoptimised)]
        for first in range(0, len(rules), GROUP):
            group = rules[first].clone()
            for module in rules[first + 1 : first + GROUP]:
                group.link_in(module, preserve=True)
            self._final_module.link_in(group)
        self._linking_libraries: list[Any] = [library for library in needed if not isinstance(library, _Unoptimised)]
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr or function.name in _attributes:
                function.linkage = "internal"
                for attribute in _attributes.get(function.name, ()):
                    function.add_function_attribute(attribute)
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_unrolling = tuning.slp_vectorization = False
        tuning.loop_vectorization = True
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


def _pipeline(library: type) -> type:
    class Pipeline(compiler.CompilerBase):
        def define_pipelines(self) -> list[Any]:
            self.state.library = library(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
            self.state.library.enable_object_caching()
            manager = PassManager("lanes")
            for step in (
                untyped_passes.TranslateByteCode,
                untyped_passes.FixupArgs,
                untyped_passes.IRProcessing,
                typed_passes.NopythonTypeInference,
                typed_passes.IRLegalization,
                typed_passes.AnnotateTypes,
                typed_passes.NativeLowering,
                typed_passes.NoPythonBackend,
            ):
                manager.add_pass(step)
            manager.finalize()
            return [manager]

    return Pipeline


def _direct(context: Any, module: Any, rule: Any, args: Any, attributes: tuple[str, ...]) -> Any:
    """The rule as a function that takes and returns its values in registers, where numba's own go through memory."""
    name, kind = f"{rule.fndesc.llvm_func_name}.direct", rule.signature.return_type
    if name not in module.globals:
        result = ir.VoidType() if kind == types.none else context.get_value_type(kind)
        function = ir.Function(module, ir.FunctionType(result, [arg.type for arg in args]), name)
        function.linkage, function.calling_convention = "linkonce_odr", "fastcc"
        # Or LLVM may spill vectors across cache lines and pages.
        function.attributes.alignstack = 64
        function.attributes.add("nounwind")  # llvmlite writes no alignment without some other attribute
        _attributes[name] = attributes
        builder = ir.IRBuilder(function.append_basic_block())
        value = context.call_internal_no_propagate(builder, rule.fndesc, rule.signature, function.args)[1]
        builder.ret_void() if kind == types.none else builder.ret(value)
    return module.globals[name]


def _as_annotated(kind: Any, hint: Any) -> Any:
    """An annotation may ask for a wider type than it is given."""
    if isinstance(kind, types.BaseTuple) and len(get_args(hint)) == len(kind):
        return types.Tuple(list(map(_as_annotated, kind, get_args(hint))))
    return kind.as_annotated(hint) if hasattr(kind, "as_annotated") else kind


def _translate_on_use(function: F, *attributes: str) -> F:
    hints, names = function.__annotations__, function.__code__.co_varnames

    def translated(*args: Any) -> Any:
        return translate(*map(_as_annotated, args, map(hints.get, names)))

    def resolve(*args: Any) -> Any:
        return _as_annotated(translated(*args).signature.return_type, hints.get("return"))

    @cache
    def translate(*args: Any) -> Any:
        _translated.add(function)
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model = False, "numpy"
        flags.fastmath = cpu.FastMathOptions(False)
        contexts = cpu_target.typing_context, cpu_target.target_context
        try:
            return compiler.compile_extra(*contexts, function, args, None, flags, {}, None, _pipeline(_Unoptimised))
        except errors.NumbaError as error:  # or numba would wrap it again for each caller, and bury it
            raise TypeError(f"the rule {function.__qualname__} does not compile: {error}") from None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = translated(*signature.args)
        args = [context.cast(builder, *each) for each in zip(args, signature.args, result.signature.args, strict=True)]
        return context.cast(
            builder, call(context, builder, result, args), result.signature.return_type, signature.return_type
        )

    def call(context: Any, builder: Any, result: Any, args: Any) -> Any:
        context.add_linking_libs([result.library])
        _attributes[result.fndesc.llvm_func_name] = attributes if config.BOUNDSCHECK else ("alwaysinline",)
        # No rule raises, unless bounds are being checked.
        if config.BOUNDSCHECK:
            return context.call_internal(builder, result.fndesc, result.signature, args)
        if attributes == ("alwaysinline",):
            return context.call_internal_no_propagate(builder, result.fndesc, result.signature, args)[1]
        value = builder.call(_direct(context, builder.module, result, args, attributes), args)
        return context.get_dummy_value() if result.signature.return_type == types.none else value

    primitive(function, resolve, emit)
    return function


def rule(function: F) -> F:
    """Make a function callable from kernels. It takes positional arguments only, and stays callable from Python."""
    return _translate_on_use(function)


def inline(function: F) -> F:
    """A `rule` of a line or two, which is always copied into its callers."""
    return _translate_on_use(function, "alwaysinline")


def rare(function: F) -> F:
    """A `rule` that most fights never reach. It is kept out of the way, so that the usual path stays compact."""
    return _translate_on_use(function, "noinline", "cold")


def out_of_line(function: F) -> F:
    """A `rule` that is never copied into its callers, so that the processor has to keep only one of it at hand."""
    return _translate_on_use(function, "noinline")


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Compiling makes millions of objects that last, and Python would spend a tenth of the time looking them over."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class Kernel:
    """An entry point from Python. It takes arrays and numbers, releases the GIL, and is compiled on first use."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._lock = threading.Lock()
        self._dispatcher: Any = None
        enrol(function)

    @cached_property
    def _reach(self) -> Reach:
        return Reach(self.function)

    @property
    def digest(self) -> str:
        """Changes with any rule, record or constant that the kernel compiles in."""
        return self._reach.digest

    def dispatcher(self) -> Any:
        """Without the cache."""
        return numba.njit(
            self.function,
            nogil=True,
            error_model="numpy",
            _nrt=False,
            no_cfunc_wrapper=True,
            pipeline_class=_pipeline(_WholeProgram),
        )

    def __call__(self, *args: Any) -> Any:
        if self._dispatcher is None:
            with self._lock:
                self._dispatcher = self._dispatcher or self._load(args)
        return self._dispatcher(*args)

    def _load(self, args: tuple[Any, ...]) -> Any:
        dispatcher = self.dispatcher()
        signature = tuple(numba.typeof(arg) for arg in args)
        with global_compiler_lock:
            entry = Entry(self.function, self.digest, signature)
            if stored := entry.load():
                dispatcher.add_overload(stored)
            else:
                entry.store(self._compile(dispatcher, signature))
        dispatcher.disable_compile()
        return dispatcher

    def _compile(self, dispatcher: Any, signature: tuple[Any, ...]) -> Any:
        for announce in on_compile:
            announce()
        _translated.clear()
        dispatcher.targetctx.refresh()
        with _collecting_seldom():
            dispatcher.compile(signature)
        if unseen := sorted(one.__qualname__ for one in _translated - self._reach.functions.keys()):
            raise TypeError(f"the cache would miss an edit to {unseen}: import a rule of that file into the kernel's")
        return dispatcher.overloads[signature]


def kernel(function: Callable[..., Any]) -> Kernel:
    return Kernel(function)
