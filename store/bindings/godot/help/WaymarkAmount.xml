<?xml version="1.0" encoding="UTF-8" ?>
<class name="WaymarkAmount" inherits="RefCounted">
	<brief_description>A decimal of 18 digits, with an exponent up to 9e15.</brief_description>
	<description>An amount never changes, and gives the same digits on every machine. An operand is an [int], a [float], a [String] such as [code]"1.5e400"[/code], or another amount. [method @GlobalScope.str] gives the exact text. Compare with [method equals], since [code]==[/code] compares objects.</description>
	<methods>
		<method name="of" qualifiers="static">
			<return type="WaymarkAmount" />
			<param index="0" name="value" type="Variant" />
			<description>What cannot be read gives an amount that is not [method is_valid].</description>
		</method>
		<method name="from_parts" qualifiers="static">
			<return type="WaymarkAmount" />
			<param index="0" name="mantissa" type="Variant" />
			<param index="1" name="exponent" type="int" />
			<description>The mantissa times ten to the exponent.</description>
		</method>
		<method name="geometric_cost" qualifiers="static">
			<return type="WaymarkAmount" />
			<param index="0" name="first" type="Variant" />
			<param index="1" name="ratio" type="Variant" />
			<param index="2" name="owned" type="int" />
			<param index="3" name="count" type="int" default="1" />
			<description>What [param count] more cost together, if each costs [param ratio] times the one before.</description>
		</method>
		<method name="max_affordable">
			<return type="int" />
			<param index="0" name="first" type="Variant" />
			<param index="1" name="ratio" type="Variant" />
			<param index="2" name="owned" type="int" />
			<description>The largest count whose [method geometric_cost] this amount pays.</description>
		</method>
		<method name="add">
			<return type="WaymarkAmount" />
			<param index="0" name="other" type="Variant" />
			<description>The sum.</description>
		</method>
		<method name="subtract">
			<return type="WaymarkAmount" />
			<param index="0" name="other" type="Variant" />
			<description>The difference.</description>
		</method>
		<method name="multiply">
			<return type="WaymarkAmount" />
			<param index="0" name="other" type="Variant" />
			<description>The product.</description>
		</method>
		<method name="divide">
			<return type="WaymarkAmount" />
			<param index="0" name="other" type="Variant" />
			<description>The quotient.</description>
		</method>
		<method name="pow">
			<return type="WaymarkAmount" />
			<param index="0" name="power" type="Variant" />
			<description>The power may be fractional.</description>
		</method>
		<method name="sqrt">
			<return type="WaymarkAmount" />
			<description>The square root.</description>
		</method>
		<method name="log10">
			<return type="WaymarkAmount" />
			<description>The logarithm to base ten.</description>
		</method>
		<method name="floor">
			<return type="WaymarkAmount" />
			<description>Rounded down.</description>
		</method>
		<method name="ceil">
			<return type="WaymarkAmount" />
			<description>Rounded up.</description>
		</method>
		<method name="compare">
			<return type="int" />
			<param index="0" name="other" type="Variant" />
			<description>-1, 0 or 1. An invalid amount is above every other.</description>
		</method>
		<method name="equals">
			<return type="bool" />
			<param index="0" name="other" type="Variant" />
			<description>This and the other comparisons are false if either side is invalid.</description>
		</method>
		<method name="is_at_least">
			<return type="bool" />
			<param index="0" name="other" type="Variant" />
			<description>[code]&gt;=[/code]</description>
		</method>
		<method name="is_above">
			<return type="bool" />
			<param index="0" name="other" type="Variant" />
			<description>[code]&gt;[/code]</description>
		</method>
		<method name="is_at_most">
			<return type="bool" />
			<param index="0" name="other" type="Variant" />
			<description>[code]&lt;=[/code]</description>
		</method>
		<method name="is_below">
			<return type="bool" />
			<param index="0" name="other" type="Variant" />
			<description>[code]&lt;[/code]</description>
		</method>
		<method name="is_valid">
			<return type="bool" />
			<description>False after an overflow, a division by zero or a NaN. That spreads, and every action refuses it.</description>
		</method>
		<method name="to_float">
			<return type="float" />
			<description>Infinite past 1e308.</description>
		</method>
		<method name="get_mantissa">
			<return type="float" />
			<description>From 1 up to 10 in size, or 0.</description>
		</method>
		<method name="get_exponent">
			<return type="int" />
			<description>See [method from_parts].</description>
		</method>
		<method name="display">
			<return type="String" />
			<description>For a balance: [code]"1.23K"[/code], rounded down.</description>
		</method>
		<method name="display_price">
			<return type="String" />
			<description>For a price: rounded up, so that what looks affordable is.</description>
		</method>
	</methods>
</class>
