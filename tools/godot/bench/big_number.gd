extends RefCounted
# A mantissa and an exponent, as idle games write them in GDScript.

const BigNumber := preload("big_number.gd")

var mantissa: float
var exponent: int


func _init(from_mantissa := 0.0, from_exponent := 0) -> void:
	mantissa = from_mantissa
	exponent = from_exponent
	if mantissa != 0.0 and (mantissa >= 10.0 or mantissa < 1.0):
		var shift := floori(log(mantissa) / log(10.0))
		mantissa /= pow(10.0, shift)
		exponent += shift


func times(factor: float) -> BigNumber:
	return BigNumber.new(mantissa * factor, exponent)


func plus(other: BigNumber) -> BigNumber:
	var top := maxi(exponent, other.exponent)
	return BigNumber.new(mantissa * pow(10.0, exponent - top) + other.mantissa * pow(10.0, other.exponent - top), top)


# The quickest that GDScript can do: it makes no object, and takes only what is positive.
func increase(other_mantissa: float, other_exponent: int) -> void:
	mantissa += other_mantissa * pow(10.0, other_exponent - exponent)
	while mantissa >= 10.0:
		mantissa /= 10.0
		exponent += 1
