/// <summary>Passes an array of strings as UTF-8, which .NET does only for a single string.</summary>
internal sealed unsafe class Utf8Strings : ICustomMarshaler
{
    public static ICustomMarshaler GetInstance(string cookie) => new Utf8Strings();

    // One block holds the pointers and then the texts, so that freeing it needs no count.
    public nint MarshalManagedToNative(object managed)
    {
        var (texts, utf8) = ((string?[])managed, System.Text.Encoding.UTF8);
        int size = checked(texts.Length * sizeof(byte*));
        foreach (string? text in texts)
        {
            size = checked(size + utf8.GetByteCount(text ?? "") + 1);
        }
        var pointers = (byte**)NativeMemory.AllocZeroed((nuint)size);
        byte* next = (byte*)(pointers + texts.Length), end = (byte*)pointers + size;
        for (int index = 0; index < texts.Length; index++)
        {
            if (texts[index] is string text)
            {
                pointers[index] = next;
                next += utf8.GetBytes(text, new Span<byte>(next, (int)(end - next))) + 1;
            }
        }
        return (nint)pointers;
    }

    public void CleanUpNativeData(nint native) => NativeMemory.Free((void*)native);

    public void CleanUpManagedData(object managed) { }

    public int GetNativeDataSize() => -1;

    public object MarshalNativeToManaged(nint native) => throw new NotSupportedException();
}
