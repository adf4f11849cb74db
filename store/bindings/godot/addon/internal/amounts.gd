@tool
extends RefCounted
# Amounts that resources give as a mantissa and an exponent.

# The inspector's slider moved a typed number in steps of this, which left it off in its last bits.
const DECIMALS := 9
const DRIFT := 1e-13


static func to_text(mantissa: float, exponent: int) -> String:
	var typed := String.num(mantissa, DECIMALS)
	var has_drifted := absf(typed.to_float() - mantissa) < DRIFT * maxf(1.0, absf(mantissa))
	return str(WaymarkAmount.from_parts(typed if has_drifted else str(WaymarkAmount.of(mantissa)), exponent))
