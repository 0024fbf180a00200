using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;

/// <summary>Prints each size, alignment, offset and constant as a C expression, a kind and .NET's value.</summary>
static class Facts
{
    public static void Print()
    {
        foreach (Type type in typeof(CL).Assembly.GetExportedTypes().Where(it => it.IsValueType && !it.IsNested))
        {
            var name = type.CustomAttributes.Single(it => it.AttributeType.Name == "CNameAttribute").ConstructorArguments[0].Value;
            long size = Run(code => code.Emit(OpCodes.Sizeof, type));
            Line($"sizeof({name})", size);
            if (type.IsEnum)
            {
                Constants(type);
                continue;
            }
            Equal(size, Marshal.SizeOf(type));
            // .NET aligns nothing to more than 64 bytes.
            Type holder = typeof(AfterByte<>).MakeGenericType(type);
            long alignment = Offset(holder, code => code.Emit(OpCodes.Ldflda, holder.GetField("Value")!));
            Line($"__alignof__({name}) < 64 ? __alignof__({name}) : 64", alignment);
            foreach (FieldInfo field in type.GetFields())
            {
                Line($"offsetof({name}, {field.Name})", Offset(type, code => code.Emit(OpCodes.Ldflda, field)));
            }
            foreach (PropertyInfo lent in type.GetProperties().Where(it => it.PropertyType.IsByRef))
            {
                Line($"offsetof({name}, {lent.Name})", Offset(type, code => code.Emit(OpCodes.Call, lent.GetMethod!)));
            }
        }
        Constants(typeof(CL));
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct AfterByte<T> where T : unmanaged
    {
        public byte First;
        public T Value;

        public AfterByte(byte first, T value) => (First, Value) = (first, value);
    }

    static void Constants(Type type)
    {
        foreach (FieldInfo field in type.GetFields(BindingFlags.Public | BindingFlags.Static))
        {
            Line(field.Name, field.IsLiteral ? field.GetRawConstantValue() : field.GetValue(null));
        }
    }

    static void Line(string expression, object? value) => Console.WriteLine(value switch
    {
        string => $"{expression}\ttext\t{value}",
        float or double => $"{expression}\tfloat\t{BitConverter.DoubleToUInt64Bits(Convert.ToDouble(value))}",
        _ => $"{expression}\tinteger\t{value}",
    });

    // C gets the managed layout, through a pinned address, and Marshal.OffsetOf does not tell that.
    static long Offset(Type type, Action<ILGenerator> addressOfMember) => Run(code =>
    {
        LocalBuilder value = code.DeclareLocal(type);
        code.Emit(OpCodes.Ldloca, value);
        addressOfMember(code);
        code.Emit(OpCodes.Ldloca, value);
        code.Emit(OpCodes.Sub);
    });

    static long Run(Action<ILGenerator> push)
    {
        var method = new DynamicMethod("Fact", typeof(long), []);
        ILGenerator code = method.GetILGenerator();
        push(code);
        code.Emit(OpCodes.Conv_I8);
        code.Emit(OpCodes.Ret);
        return (long)method.Invoke(null, null)!;
    }
}
