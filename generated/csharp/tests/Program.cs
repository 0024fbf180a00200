// Runs the test that the argument names. crates/emit/tests/csharp.rs calls it for each.

Action test = args.Single() switch
{
    "facts" => Facts.Print,
    "functions" => Signatures.EveryFunctionIsDeclared,
    "results" => Signatures.GLConstructorsReturnMemory,
    "kept" => Signatures.KeptMemoryIsAPointer,
    "missing" => Signatures.AMissingLibraryIsNamed,
    "buffers" => OnPocl(Memory.BufferAndSubBuffer),
    "images" => OnPocl(Memory.ImageAndFormats),
    "kernel" => OnPocl(Commands.KernelWithTextAndCallback),
    "extension" => OnPocl(Commands.CommandBuffer),
    string other => throw new ArgumentException($"There is no test {other}."),
};
test();

static Action OnPocl(Action<Pocl> test) => () =>
{
    using var pocl = new Pocl();
    test(pocl);
};
