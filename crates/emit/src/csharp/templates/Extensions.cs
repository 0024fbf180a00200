/// <summary>
/// The extension functions of one $OWNER. Each is looked up at its first use, which throws
/// <see cref="EntryPointNotFoundException"/> if the $OWNER lacks it.
/// </summary>
public sealed unsafe partial class $CLASSExtensions($TYPE $OWNER)
{
    /// <summary>Whether the $OWNER gives an address for the function of this name.</summary>
    public bool Has(string function) => $CLASS.$LOOKUP($OWNER, function) != null;

    private T Find<T>(string function) where T : Delegate
    {
        void* address = $CLASS.$LOOKUP($OWNER, function);
        return address != null
            ? Marshal.GetDelegateForFunctionPointer<T>((nint)address)
            : throw new EntryPointNotFoundException($"This $OWNER has no {function}.");
    }
}
