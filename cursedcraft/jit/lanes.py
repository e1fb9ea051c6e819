"""A numba type for 16 numbers that are worked on together, such as one row of a tile's pixels.

Lanes hold float32, int32 or bool. They take Python's operators, `min`, `max` and `abs`, mix freely with
plain numbers, and become LLVM vectors, which LLVM maps onto whatever SIMD the processor has. The
functions here exist only inside kernels.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

COUNT = 16
SCRATCH = 32

Lanes: TypeAlias = Any
Emitter = Callable[..., Any]


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"lanes({item})")


FLOATS, INTS, MASK = LanesType(types.float32), LanesType(types.int32), LanesType(types.boolean)
_I32, _I64 = ir.IntType(32), ir.IntType(64)
_VECTORS = {
    FLOATS: ir.VectorType(ir.FloatType(), COUNT),
    INTS: ir.VectorType(_I32, COUNT),
    MASK: ir.VectorType(ir.IntType(1), COUNT),
}


@register_model(LanesType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, _VECTORS[kind])


class _Code:
    """Writes the instructions for one call; `kinds` are the types of its arguments."""

    def __init__(self, context: Any, builder: Any, kinds: tuple[Any, ...]) -> None:
        self.context, self.build, self.kinds = context, builder, kinds

    def spread(self, value: Any, given: Any, wanted: LanesType) -> Any:
        """Any number or lanes, as lanes of the wanted kind."""
        if isinstance(given, LanesType):
            return value if given == wanted else self.build.sitofp(value, _VECTORS[wanted])
        item = self.context.cast(self.build, value, given, wanted.item)
        first = self.build.insert_element(_VECTORS[wanted](None), item, _I32(0))
        return self.build.shuffle_vector(first, first, _VECTORS[INTS](None))

    def call(self, name: str, result: Any, *values: Any) -> Any:
        shape = ir.FunctionType(result, [value.type for value in values])
        return self.build.call(cgutils.get_or_insert_function(self.build.module, shape, name), values)

    def address(self, array: Any, index: Any, count: Any = None) -> Any:
        """A pointer to `count` items, or one, of the first argument, by flat index."""
        parts = self.context.make_array(self.kinds[0])(self.context, self.build, array)
        if self.context.enable_boundscheck:
            for item in (index, self.build.add(index, self.build.sub(count or _I64(1), _I64(1)))):
                cgutils.do_boundscheck(self.context, self.build, item, parts.nitems)
        return self.build.gep(parts.data, [index])


def _common(*kinds: Any) -> LanesType:
    if any(kind == FLOATS or isinstance(kind, types.Float) for kind in kinds):
        return FLOATS
    return MASK if MASK in kinds else INTS


def _elementwise(function: Any, emit: Emitter, result: LanesType | None = None) -> None:
    """Teach a two-argument operator or built-in about lanes."""

    def typer(a: Any, b: Any) -> LanesType | None:
        return (result or _common(a, b)) if LanesType in (type(a), type(b)) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        code, kind = _Code(context, builder, signature.args), _common(*signature.args)
        a, b = (code.spread(value, given, kind) for value, given in zip(values, signature.args, strict=True))
        return emit(builder, kind == FLOATS, a, b)

    type_callable(function)(lambda context: typer)
    for pair in ((LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType)):
        lower_builtin(function, *pair)(lower)


def _arithmetic(name: str) -> Emitter:
    return lambda build, floats, a, b: getattr(build, f"f{name}" if floats else name)(a, b)


def _compare(sign: str) -> Emitter:
    return lambda build, floats, a, b: (build.fcmp_ordered if floats else build.icmp_signed)(sign, a, b)


def _choose(sign: str) -> Emitter:
    return lambda build, floats, a, b: build.select(_compare(sign)(build, floats, a, b), a, b)


for _name, _instruction in {
    "add": "add", "sub": "sub", "mul": "mul", "truediv": "div",
    "and_": "and_", "or_": "or_", "xor": "xor", "lshift": "shl", "rshift": "ashr",
}.items():  # fmt: skip
    _elementwise(getattr(operator, _name), _arithmetic(_instruction))
for _name, _sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    _elementwise(getattr(operator, _name), _compare(_sign), MASK)
_elementwise(min, _choose("<"))
_elementwise(max, _choose(">"))

type_callable(abs)(lambda context: lambda a: a if a == FLOATS else None)
lower_builtin(abs, LanesType)(
    lambda context, builder, _, values: _Code(context, builder, ()).call("llvm.fabs", values[0].type, *values)
)


def _primitive(typer: Callable[..., Any]) -> Callable[[Emitter], Callable[..., Any]]:
    """Make a function for kernels out of one that writes its instructions. `typer` gives its type."""

    def register(emit: Emitter) -> Callable[..., Any]:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return emit(_Code(context, builder, signature.args), *values) or context.get_dummy_value()

        type_callable(emit)(lambda context: typer)
        lower_builtin(emit, types.VarArg(types.Any))(lower)
        return emit

    return register


@_primitive(lambda: INTS)
def numbers(code: _Code) -> Any:
    """0 to 15."""
    return _VECTORS[INTS](list(range(COUNT)))


@_primitive(lambda value: _common(value))
def spread(code: _Code, value: Any) -> Any:
    """A plain number in every lane."""
    return code.spread(value, code.kinds[0], _common(*code.kinds))


@_primitive(lambda mask, a, b: _common(a, b))
def where(code: _Code, mask: Any, a: Any, b: Any) -> Any:
    kind = _common(*code.kinds[1:])
    return code.build.select(mask, code.spread(a, code.kinds[1], kind), code.spread(b, code.kinds[2], kind))


@_primitive(lambda a: FLOATS)
def floor(code: _Code, a: Any) -> Any:
    return code.call("llvm.floor", a.type, a)


@_primitive(lambda a: FLOATS)
def sqrt(code: _Code, a: Any) -> Any:
    return code.call("llvm.sqrt", a.type, a)


@_primitive(lambda a: INTS)
def whole(code: _Code, a: Any) -> Any:
    """Floats cut toward zero."""
    return code.build.fptosi(a, _VECTORS[INTS])


@_primitive(lambda a: INTS if a == FLOATS else FLOATS)
def recast(code: _Code, a: Any) -> Any:
    """The same bits: floats as integers, or integers as floats."""
    return code.build.bitcast(a, _VECTORS[INTS if code.kinds[0] == FLOATS else FLOATS])


@_primitive(lambda mask: types.int64)
def to_bits(code: _Code, mask: Any) -> Any:
    """A mask as an integer, with lane 0 in the lowest bit."""
    return code.build.zext(code.build.bitcast(mask, ir.IntType(COUNT)), _I64)


@_primitive(lambda bits: MASK)
def to_mask(code: _Code, bits: Any) -> Any:
    return code.build.bitcast(code.build.trunc(bits, ir.IntType(COUNT)), _VECTORS[MASK])


@_primitive(lambda bits: types.int64)
def lowest(code: _Code, bits: Any) -> Any:
    """The number of the lowest bit that is set; there must be one."""
    return code.build.cttz(bits, cgutils.true_bit)


@_primitive(lambda bits: types.int64)
def highest(code: _Code, bits: Any) -> Any:
    return code.build.sub(_I64(63), code.build.ctlz(bits, cgutils.true_bit))


@_primitive(lambda array, index: types.int64 if isinstance(array.dtype, types.Integer) else array.dtype)
def peek(code: _Code, array: Any, index: Any) -> Any:
    """An item of a C-ordered array by flat index, without the cost of allowing negative indices."""
    item, kind = code.build.load(code.address(array, index)), code.kinds[0].dtype
    return code.context.cast(code.build, item, kind, types.int64) if isinstance(kind, types.Integer) else item


@_primitive(lambda array, indices: INTS)
def gather(code: _Code, array: Any, indices: Any) -> Any:
    """The 32 bits at each flat index; from a uint16 array, that is the item and the next."""
    build, item_size = code.build, code.kinds[0].dtype.bitwidth // 8
    for lane in range(COUNT * bool(code.context.enable_boundscheck)):
        code.address(array, build.sext(build.extract_element(indices, _I32(lane)), _I64), _I64(4 // item_size))
    start = code.address(array, _I64(0))
    pointers = build.gep(start, [indices], source_etype=start.type.pointee)
    pointers.type = ir.VectorType(start.type, COUNT)  # llvmlite does not know that many indices give many.
    everywhere, nothing = _VECTORS[MASK]([1] * COUNT), _VECTORS[INTS](None)
    return code.call(f"llvm.masked.gather.{item_size}", nothing.type, pointers, _I32(1), everywhere, nothing)


def _run(code: _Code, array: Any, index: Any, count: Any) -> tuple[Any, Any]:
    """A pointer to `count` items in a row, and the mask of the lanes that they fill."""
    row = ir.VectorType(code.context.get_data_type(code.kinds[0].dtype), COUNT)
    filled = code.build.icmp_signed("<", _VECTORS[INTS](list(range(COUNT))), code.spread(count, types.int64, INTS))
    return code.build.bitcast(code.address(array, index, count), row.as_pointer()), filled


@_primitive(lambda array, index, count: _common(array.dtype))
def load(code: _Code, array: Any, index: Any, count: Any) -> Any:
    """Up to 16 items from this flat index on; the other lanes are 0."""
    pointer, filled = _run(code, array, index, count)
    row = pointer.type.pointee
    items = code.call(f"llvm.masked.load.{row.element}", row, pointer, _I32(1), filled, row(None))
    return code.build.zext(items, _VECTORS[INTS]) if code.kinds[0].dtype.bitwidth < 32 else items


@_primitive(lambda array, index, count, lanes: types.void)
def store(code: _Code, array: Any, index: Any, count: Any, lanes: Any) -> None:
    pointer, filled = _run(code, array, index, count)
    row = pointer.type.pointee
    items = code.build.trunc(lanes, row) if code.kinds[0].dtype.bitwidth < 32 else lanes
    with code.build.if_else(code.build.icmp_signed("==", count, _I64(COUNT)), likely=True) as (all_, some):
        with all_:
            code.build.store(items, pointer, align=1)
        with some:  # Masked stores are slow on some processors.
            code.call(f"llvm.masked.store.{row.element}", ir.VoidType(), items, pointer, _I32(1), filled)


@_primitive(lambda array, index: types.void)
def prefetch(code: _Code, array: Any, index: Any) -> None:
    """Start bringing this item into the cache, to be written."""
    pointer = code.build.bitcast(code.address(array, index), cgutils.voidptr_t)
    code.call("llvm.prefetch", ir.VoidType(), pointer, _I32(1), _I32(3), _I32(1))


@_primitive(lambda like: types.CPointer(like))
def scratch(code: _Code, like: Any) -> Any:
    """Room on the kernel's stack for SCRATCH values of this type, to index like an array."""
    return cgutils.alloca_once(code.build, like.type, size=SCRATCH)


@_primitive(lambda counter: types.int64)
def take_ticket(code: _Code, counter: Any) -> Any:
    """`counter[0]`, which goes up by one, safely among threads."""
    return code.build.atomic_rmw("add", code.address(counter, _I64(0)), _I64(1), "monotonic")
