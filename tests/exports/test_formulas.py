import pytest

from fireteam.exports.formulas import translate
from fireteam.exports.targets import LANGUAGES

FORMULA = "not target.in_view and (hurt_age + 1) * 2 != ammo(subject) or by_sight(True)"


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("python", '(not me.target.in_view and (((me.hurt_age + 1) * 2) != ammo("gun"))) or by_sight(True)'),
        ("lua", '(not me.target.in_view and (((me.hurt_age + 1) * 2) ~= ammo("gun"))) or by_sight(true)'),
        ("csharp", '(!me.Target.InView && (((me.HurtAge + 1.0) * 2.0) != ammo("gun"))) || by_sight(true)'),
    ],
)
def test_a_formula_in_each_spelling(language, expected):
    assert (
        translate(FORMULA, "gun", LANGUAGES[language], lambda name, given: f"{name}({', '.join(given)})")
        == expected
    )


def test_what_a_formula_cannot_say_is_refused():
    with pytest.raises(ValueError, match=r"cannot have 'allies\[0\]'"):
        translate("allies[0]", "", LANGUAGES["lua"], str.format)
