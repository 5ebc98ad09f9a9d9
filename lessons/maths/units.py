"""Units of measure, as a size in base units and a dimension."""

import re
from fractions import Fraction
from typing import NamedTuple

_BASES = "LMTI$A"  # length, mass, time, current, money, angle


class Unit(NamedTuple):
    size: Fraction
    dimension: tuple[int, ...] = (0,) * len(_BASES)

    def times(self, other: "Unit", power: int = 1) -> "Unit":
        dimension = tuple(a + power * b for a, b in zip(self.dimension, other.dimension, strict=True))
        return Unit(self.size * other.size**power, dimension)


ONE = Unit(Fraction(1))

# A dimension lists its bases, lower case for those that divide. Names of three letters or more also take a plural s.
_TABLE = {
    "L": "1 m meter metre, .01 cm centimeter centimetre, .001 mm millimeter millimetre, 1000 km kilometer kilometre,"
    ".1 dm decimeter, .0254 in inch inches, .3048 ft foot feet, .9144 yd yard, 1609.344 mi mile",
    "M": "1 kg kilogram, .001 g gram, 1e-6 mg milligram, .45359237 lb pound, .028349523125 oz ounce, 907.18474 ton,"
    "1000 tonne",
    "T": "1 s sec second, .001 ms millisecond, 60 min minute, 3600 h hr hrs hour, 86400 day, 604800 week,"
    "2629800 month, 31557600 year, 315576000 decade, 3155760000 century centuries",
    "LLL": ".001 L liter litre, 1e-6 mL ml milliliter millilitre, .003785411784 gal gallon, .000946352946 qt quart,"
    ".000473176473 pt pint, .0002365882365 cup, .0000295735295625 floz, .00001478676478125 tbsp tablespoon,"
    ".00000492892159375 tsp teaspoon",
    "$": "1 dollar euro, .01 cent ¢ penny pennies pence, .05 nickel, .1 dime, .25 quarter",
    "Lt": ".44704 mph, 5/18 kph",
    "MLtt": "1 N newton, 1000 kN",
    "MLLtt": "1 J joule, 1000 kJ, 3600000 kWh",
    "MLLttt": "1 W watt, 1000 kW kilowatt, .001 mW",
    "MLLttti": "1 V volt, .001 mV, 1000 kV",
    "MLLtttii": "1 Ω ohm, 1000 kΩ",
    "Mltt": "1 Pa pascal, 1000 kPa",
    "I": "1 A amp ampere, .001 mA",
    "t": "1 Hz hertz, 1000 kHz",
    "A": "1 ° degree °C °F K",
    "": "1 one, 10 ten, 12 dozen, 100 hundred, 1000 thousand, 1e6 million, 1e9 billion, .1 tenth, .01 hundredth,"
    ".001 thousandth, 1/2 half halves, 1/3 third, 1/4 fourth, 1/5 fifth, 1/6 sixth, 1/8 eighth",
}
UNITS = {
    name + plural: Unit(Fraction(size), tuple(bases.count(b) - b.isalpha() * bases.count(b.lower()) for b in _BASES))
    for bases, entries in _TABLE.items()
    for size, *names in map(str.split, entries.split(","))
    for name in names
    for plural in ["", "s"][: 1 + (len(name) > 2 or name == "lb")]
}
MONEY, SECOND = UNITS["dollar"], UNITS["s"]

_NAME = "|".join(sorted(UNITS, key=len, reverse=True))
_POWER = rf"(?:(square|sq\.?|cubic) )?({_NAME})(?![\w'])(?:\^(-?[123])\b| (squared|cubed))?"
_UNIT = re.compile(rf" {{0,2}}{_POWER}(?:(?: ?/ ?| per ){_POWER})?")
_WORD_POWERS = {"square": 2, "sq": 2, "sq.": 2, "squared": 2, "cubic": 3, "cubed": 3}


def read_unit(text: str, start: int) -> tuple[Unit, int] | None:
    """The unit written at `start`, such as `square feet` or `m/s^2`, and where it ends."""
    match = _UNIT.match(text, start)
    if not match or (match[2] == "in" and re.match(r" (?!x )[\w$]", text[match.end() :])):
        return None
    unit = ONE
    for sign, (before, name, power, after) in [(1, match.groups()[:4]), (-1, match.groups()[4:])]:
        if name:
            unit = unit.times(UNITS[name], sign * int(power or _WORD_POWERS.get(before or after, 1)))
    return unit, match.end()
