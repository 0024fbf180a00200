static unsafe class Memory
{
    public static void BufferAndSubBuffer(Pocl pocl)
    {
        int[] expected = [.. Enumerable.Range(0, 2048)];
        CLMem buffer = pocl.Buffer(expected);
        var region = new CLBufferRegion { origin = 4096, size = 16 };
        var kind = CLBufferCreateType.CL_BUFFER_CREATE_TYPE_REGION;
        CLMem part = clCreateSubBuffer(buffer, 0, kind, &region, out CLError status);
        Ok(status);
        Same([1024, 1025, 1026, 1027], pocl.Read(part, 4));
        CLMem parent;
        Ok(clGetMemObjectInfo(part, CLMemInfo.CL_MEM_ASSOCIATED_MEMOBJECT, (nuint)sizeof(CLMem), &parent, out nuint size));
        Equal((buffer, (nuint)sizeof(nint)), (parent, size));

        // The write starts only after a collection, long after the call has returned.
        CLEvent gate = clCreateUserEvent(pocl.Context, out Null<CLError>());
        fixed (int* data = new[] { -1, -2 })
        {
            Ok(clEnqueueWriteBuffer(pocl.Queue, part, CLBool.CL_FALSE, 4, 8, data, 1, [gate], out CLEvent written));
            GC.Collect();
            Ok(clSetUserEventStatus(gate, (int)CLExecutionStatus.CL_COMPLETE));
            Ok(clWaitForEvents(1, [written]));
            Ok(clReleaseEvent(written));
        }
        (expected[1025], expected[1026]) = (-1, -2);
        Same(expected, pocl.Read(buffer, 2048));

        region.origin = 8192;
        Equal(default, clCreateSubBuffer(buffer, 0, kind, &region, out status));
        Equal(CLError.CL_INVALID_VALUE, status);
        Ok(clReleaseEvent(gate));
        Ok(clReleaseMemObject(part));
        Ok(clReleaseMemObject(buffer));
    }

    public static void ImageAndFormats(Pocl pocl)
    {
        var (flags, flat) = (CLMemFlags.CL_MEM_READ_WRITE, CLMemObjectType.CL_MEM_OBJECT_IMAGE2D);
        Ok(clGetSupportedImageFormats(pocl.Context, flags, flat, 0, null, out uint count));
        var formats = new CLImageFormat[count];
        Ok(clGetSupportedImageFormats(pocl.Context, flags, flat, count, formats, out _));
        Equal(true, formats.All(it => Enum.IsDefined(it.image_channel_order) && Enum.IsDefined(it.image_channel_data_type)));
        CLImageFormat format = formats.First(it =>
            it is { image_channel_order: CLChannelOrder.CL_RGBA, image_channel_data_type: CLChannelType.CL_UNSIGNED_INT8 });

        var shape = new CLImageDesc { image_type = flat, image_width = 4, image_height = 3 };
        CLMem image = clCreateImage(pocl.Context, flags, format, shape, null, out CLError status);
        Ok(status);
        int[] pixels = [.. Enumerable.Range(100, 12)];
        fixed (int* data = pixels)
        {
            Ok(clEnqueueWriteImage(pocl.Queue, image, CLBool.CL_TRUE, [0, 0, 0], [4, 3, 1], 0, 0, data, 0, null, out Null<CLEvent>()));
        }
        var color = new CLUint4 { x = 1, y = 2, z = 3, w = 4 };
        Ok(clEnqueueFillImage(pocl.Queue, image, &color, [2, 2, 0], [1, 1, 1], 0, null, out Null<CLEvent>()));
        Same([105, 106, 109, 0x04030201], Pixels(pocl, image, [1, 1, 0], [2, 2, 1]));

        // The description's union names the buffer.
        CLMem buffer = pocl.Buffer(pixels);
        shape = new CLImageDesc { image_type = CLMemObjectType.CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width = 12, mem_object = buffer };
        Equal(buffer, shape.buffer);
        CLMem view = clCreateImage(pocl.Context, flags, format, shape, null, out status);
        Ok(status);
        Same([103, 104, 105, 106], Pixels(pocl, view, [3, 0, 0], [4, 1, 1]));

        clCreateImage(pocl.Context, flags, Null<CLImageFormat>(), shape, null, out status);
        Equal(CLError.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, status);
        Array.ForEach([view, buffer, image], it => Ok(clReleaseMemObject(it)));
    }

    static int[] Pixels(Pocl pocl, CLMem image, nuint[] origin, nuint[] region)
    {
        var pixels = new int[region[0] * region[1]];
        fixed (int* data = pixels)
        {
            Ok(clEnqueueReadImage(pocl.Queue, image, CLBool.CL_TRUE, origin, region, 0, 0, data, 0, null, out Null<CLEvent>()));
        }
        return pixels;
    }
}
