static class Checks
{
    public static void Ok(CLError status) => Equal(CLError.CL_SUCCESS, status);

    public static void Equal<T>(T expected, T actual) => Same([expected], [actual]);

    public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> actual)
    {
        if (!expected.SequenceEqual(actual))
        {
            throw new Exception($"Expected {string.Join(", ", expected)} but got {string.Join(", ", actual)}.");
        }
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"Expected {typeof(T).Name}.");
    }
}
