public static unsafe partial class $CLASS
{
    static $CLASS() => NativeLibrary.SetDllImportResolver(
        typeof($CLASS).Assembly,
        (library, _, _) => library switch
        {
$LIBRARIES
            _ => 0,
        });

    /// <summary>A null pointer, for an optional <c>in</c> or <c>out</c> parameter.</summary>
    public static ref T Null<T>() where T : unmanaged =>
        ref System.Runtime.CompilerServices.Unsafe.NullRef<T>();

    private static nint Load(string variable, string[] windows, string[] macOS, string[] other)
    {
        string[] files = Environment.GetEnvironmentVariable(variable) is { Length: > 0 } chosen ? [chosen]
            : OperatingSystem.IsWindows() ? windows
            : OperatingSystem.IsMacOS() ? macOS
            : other;
        foreach (string file in files)
        {
            if (NativeLibrary.TryLoad(file, out nint handle))
            {
                return handle;
            }
        }
        throw new DllNotFoundException(
            $"Cannot load {string.Join(" or ", files)}. {variable} can name the file to use.");
    }
}
