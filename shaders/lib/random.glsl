// Three numbers from 0 to 1 that follow from one.

vec3 random3(int seed) {
    uvec3 bits = (uint(seed) + 1u) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    bits = (bits ^ (bits.yzx >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits.zxy >> 13u)) * 0x297a2d39u;
    return vec3(bits >> 8u) / 16777216.0;
}
