using System.Reflection;
using System.Runtime.InteropServices;

static class Signatures
{
    static readonly MethodInfo[] Imports =
        [.. typeof(CL).GetMethods().Where(it => it.Attributes.HasFlag(MethodAttributes.PinvokeImpl))];

    static readonly Dictionary<string, MethodInfo> All = Imports.Select(it => (it.Name, it))
        .Concat(typeof(CLExtensions).GetProperties().Select(it => (it.Name, it.PropertyType.GetMethod("Invoke")!)))
        .ToDictionary();

    /// <summary>Prints each name, once the library has every import and .NET can marshal every function.</summary>
    public static void EveryFunctionIsDeclared()
    {
        Ok(clGetPlatformIDs(0, null, out _));
        Array.ForEach(Imports, Marshal.Prelink);
        Array.ForEach(typeof(CLExtensions).GetProperties(), it => CallWithZeros(it.PropertyType));
        Equal(All.Count - Imports.Length, calls);
        Console.WriteLine(string.Join("\n", All.Keys));
    }

    static int calls;

    [UnmanagedCallersOnly]
    static nint Count() => ++calls;

    // .NET checks a delegate's signature only at its first call.
    static unsafe void CallWithZeros(Type type)
    {
        var function = Marshal.GetDelegateForFunctionPointer((nint)(delegate* unmanaged<nint>)&Count, type);
        var zeros = type.GetMethod("Invoke")!.GetParameters().Select(it => it.ParameterType.IsFunctionPointer ? (object)(nint)0 : null);
        function.DynamicInvoke([.. zeros]);
    }

    /// <summary>Hand-written declarations often give these the status as their result.</summary>
    public static void GLConstructorsReturnMemory()
    {
        foreach (string kind in new[] { "Buffer", "Renderbuffer", "Texture", "Texture2D", "Texture3D" })
        {
            MethodInfo function = All[$"clCreateFromGL{kind}"];
            Equal(typeof(CLMem), function.ReturnType);
            ParameterInfo status = function.GetParameters()[^1];
            Equal((typeof(CLError).MakeByRefType(), true), (status.ParameterType, status.IsOut));
        }
        Equal(typeof(CLError), All["clGetSupportedImageFormats"].ReturnType);
    }

    public static void KeptMemoryIsAPointer()
    {
        var kept = All.Values.SelectMany(it => it.GetParameters())
            .Where(it => it.Name is "ptr" or "host_ptr" or "src_ptr" or "dst_ptr" or "user_data").ToArray();
        Equal(true, kept.Length > 40);
        Same([typeof(void*)], kept.Select(it => it.ParameterType).Distinct());
    }

    public static void AMissingLibraryIsNamed()
    {
        Environment.SetEnvironmentVariable("BINDERY_OPENCL_LIBRARY", "libabsent.so");
        string message = Throws<DllNotFoundException>(() => clGetPlatformIDs(0, null, out _)).Message;
        Equal("Cannot load libabsent.so. BINDERY_OPENCL_LIBRARY can name the file to use.", message);
    }
}
