kernel void blur(read_only image2d_t sharp, sampler_t sampler, write_only image2d_t blurred) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += read_imagef(sharp, sampler, at + (int2)(x, y));
    write_imagef(blurred, at, sum / 9);
}
