<?xml version="1.0" encoding="UTF-8" ?>
<class name="WaymarkNative" inherits="RefCounted">
	<brief_description>Internal: the addon's way into Waymark's C API.</brief_description>
	<description>Use [WaymarkSave] instead.</description>
</class>
