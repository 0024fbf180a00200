/// <summary>How C names a type, so that a test can ask a C compiler about it.</summary>
[AttributeUsage(AttributeTargets.Struct | AttributeTargets.Enum)]
internal sealed class CNameAttribute(string name) : Attribute
{
    public string Name => name;
}
