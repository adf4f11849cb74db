<?xml version="1.0" encoding="UTF-8" ?>
<class name="WaymarkActions" inherits="Node">
	<brief_description>The actions of a [WaymarkSave].</brief_description>
	<description>Each action is atomic: refused, it changes nothing, and [method WaymarkSave.get_error_message] says why. An amount is an [int], a [float], a [String] such as [code]"1.5e400"[/code], or a [WaymarkAmount]. [code]why[/code] is free text for the debugger.</description>
	<methods>
		<method name="perform">
			<return type="int" enum="Error" />
			<param index="0" name="action" type="Variant" />
			<description>Any action, as a [Dictionary] or a line of JSON: [code]{"do": "go", "place": "dock", "force": true}[/code].</description>
		</method>
		<method name="earn">
			<return type="int" enum="Error" />
			<param index="0" name="currency" type="StringName" />
			<param index="1" name="amount" type="Variant" />
			<param index="2" name="why" type="String" default="&quot;&quot;" />
			<description>Raises the balance and the total earned.</description>
		</method>
		<method name="accrue">
			<return type="int" enum="Error" />
			<param index="0" name="currency" type="StringName" />
			<param index="1" name="amount" type="Variant" />
			<param index="2" name="why" type="String" default="&quot;&quot;" />
			<description>As [method earn], for every frame: the calls of each second merge into one event.</description>
		</method>
		<method name="spend">
			<return type="int" enum="Error" />
			<param index="0" name="currency" type="StringName" />
			<param index="1" name="amount" type="Variant" />
			<param index="2" name="why" type="String" default="&quot;&quot;" />
			<description>Refused if the balance is short.</description>
		</method>
		<method name="drain">
			<return type="int" enum="Error" />
			<param index="0" name="currency" type="StringName" />
			<param index="1" name="amount" type="Variant" />
			<param index="2" name="why" type="String" default="&quot;&quot;" />
			<description>As [method spend], for every frame.</description>
		</method>
		<method name="refund">
			<return type="int" enum="Error" />
			<param index="0" name="currency" type="StringName" />
			<param index="1" name="amount" type="Variant" />
			<param index="2" name="why" type="String" default="&quot;&quot;" />
			<description>Takes spending back, without counting as earned.</description>
		</method>
		<method name="note">
			<return type="int" enum="Error" />
			<param index="0" name="stat" type="StringName" />
			<param index="1" name="amount" type="Variant" default="1" />
			<param index="2" name="why" type="String" default="&quot;&quot;" />
			<description>Combines the amount into a stat.</description>
		</method>
		<method name="track">
			<return type="int" enum="Error" />
			<param index="0" name="stat" type="StringName" />
			<param index="1" name="amount" type="Variant" default="1" />
			<param index="2" name="why" type="String" default="&quot;&quot;" />
			<description>As [method note], for every frame.</description>
		</method>
		<method name="tick">
			<return type="int" enum="Error" />
			<description>Checks goals on time. A save that keeps the clock does this by itself.</description>
		</method>
		<method name="buy">
			<return type="int" enum="Error" />
			<param index="0" name="generator" type="StringName" />
			<param index="1" name="cost" type="Dictionary" default="{}" />
			<param index="2" name="count" type="int" default="1" />
			<param index="3" name="why" type="String" default="&quot;&quot;" />
			<description>[param cost] has an amount for each currency, for the whole [param count].</description>
		</method>
		<method name="sell">
			<return type="int" enum="Error" />
			<param index="0" name="generator" type="StringName" />
			<param index="1" name="refund" type="Dictionary" default="{}" />
			<param index="2" name="count" type="int" default="1" />
			<param index="3" name="why" type="String" default="&quot;&quot;" />
			<description>The reverse of [method buy].</description>
		</method>
		<method name="set_owned">
			<return type="int" enum="Error" />
			<param index="0" name="generator" type="StringName" />
			<param index="1" name="owned" type="int" />
			<description>Sets how many are owned, for nothing.</description>
		</method>
		<method name="set_unlocked">
			<return type="int" enum="Error" />
			<param index="0" name="generator" type="StringName" />
			<param index="1" name="unlocked" type="bool" />
			<description>A generator can be bought while it is both unlocked and available.</description>
		</method>
		<method name="set_available">
			<return type="int" enum="Error" />
			<param index="0" name="generator" type="StringName" />
			<param index="1" name="available" type="bool" />
			<description>See [method set_unlocked].</description>
		</method>
		<method name="set_flag">
			<return type="int" enum="Error" />
			<param index="0" name="flag" type="StringName" />
			<param index="1" name="value" type="bool" default="true" />
			<description>Sets or clears a flag.</description>
		</method>
		<method name="learn">
			<return type="int" enum="Error" />
			<param index="0" name="knowledge" type="StringName" />
			<description>Adds to what the player knows.</description>
		</method>
		<method name="set_value">
			<return type="int" enum="Error" />
			<param index="0" name="key" type="StringName" />
			<param index="1" name="value" type="Variant" />
			<param index="2" name="path" type="String" default="&quot;&quot;" />
			<description>Stores the game's own data: anything but an object. [code]null[/code] removes it. [param path], a JSON Pointer, changes only that part.</description>
		</method>
		<method name="reset">
			<return type="int" enum="Error" />
			<param index="0" name="reset" type="StringName" />
			<param index="1" name="why" type="String" default="&quot;&quot;" />
			<description>A prestige, as the rules define it.</description>
		</method>
		<method name="group">
			<return type="int" enum="Error" />
			<param index="0" name="actions" type="Array" />
			<param index="1" name="why" type="String" default="&quot;&quot;" />
			<description>Performs all of these dictionaries or none, in memory and on disk.</description>
		</method>
		<method name="checkpoint">
			<return type="int" enum="Error" />
			<param index="0" name="name" type="StringName" />
			<description>Names this moment, for [method rewind].</description>
		</method>
		<method name="rewind">
			<return type="int" enum="Error" />
			<param index="0" name="name" type="StringName" />
			<description>Goes back to a checkpoint. The abandoned play stays in the history.</description>
		</method>
		<method name="rewind_to">
			<return type="int" enum="Error" />
			<param index="0" name="seq" type="int" />
			<description>Goes back to an event.</description>
		</method>
		<method name="go">
			<return type="int" enum="Error" />
			<param index="0" name="place" type="StringName" />
			<param index="1" name="via" type="StringName" default="&amp;&quot;&quot;" />
			<description>One hop, by the route [param via] if given.</description>
		</method>
		<method name="take">
			<return type="int" enum="Error" />
			<param index="0" name="item" type="StringName" />
			<param index="1" name="count" type="int" default="1" />
			<description>From this place.</description>
		</method>
		<method name="drop">
			<return type="int" enum="Error" />
			<param index="0" name="item" type="StringName" />
			<param index="1" name="count" type="int" default="1" />
			<description>At a place with storage.</description>
		</method>
		<method name="install">
			<return type="int" enum="Error" />
			<param index="0" name="item" type="StringName" />
			<description>Needs a carried copy and a free slot.</description>
		</method>
		<method name="uninstall">
			<return type="int" enum="Error" />
			<param index="0" name="item" type="StringName" />
			<description>Carries it again.</description>
		</method>
		<method name="begin">
			<return type="int" enum="Error" />
			<param index="0" name="recipe" type="StringName" />
			<description>Marks a recipe as under way, for hints.</description>
		</method>
		<method name="cancel">
			<return type="int" enum="Error" />
			<param index="0" name="recipe" type="StringName" />
			<description>Gives up a begun recipe.</description>
		</method>
		<method name="use">
			<return type="int" enum="Error" />
			<param index="0" name="recipe" type="StringName" />
			<param index="1" name="count" type="int" default="1" />
			<description>Makes the exchange that many times, or not at all.</description>
		</method>
	</methods>
</class>
