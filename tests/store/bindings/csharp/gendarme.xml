<gendarme>
  <!-- The design and naming rules are left out: they describe the .NET 2 class library, not a game's. -->
  <ruleset name="waymark">
    <rules from="Gendarme.Rules.Concurrency.dll" include="*"/>
    <rules from="Gendarme.Rules.Portability.dll" include="*"/>
    <rules from="Gendarme.Rules.Security.dll" include="*"/>
    <!-- Takes a borrowed handle for one that must be disposed. -->
    <rules from="Gendarme.Rules.Correctness.dll" include="*" exclude="EnsureLocalDisposalRule"/>
    <!-- Only the binding makes its exception, and each handle throws ObjectDisposedException itself. -->
    <rules from="Gendarme.Rules.Exceptions.dll" include="*"
           exclude="MissingExceptionConstructorsRule | UseObjectDisposedExceptionRule"/>
    <!-- The two callbacks catch everything, but the rule that checks it crashes on generic methods. -->
    <rules from="Gendarme.Rules.Interoperability.dll" include="*"
           exclude="DelegatesPassedToNativeCodeMustIncludeExceptionHandlingRule"/>
    <!-- Null means "absent" here, and the remaining pointers are borrowed. -->
    <rules from="Gendarme.Rules.BadPractice.dll" include="*"
           exclude="PreferEmptyInstanceOverNullRule | PreferSafeHandleRule | PreferTryParseRule"/>
  </ruleset>
</gendarme>
