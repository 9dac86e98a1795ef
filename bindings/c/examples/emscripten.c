// Calls the kernel on WebAssembly's own registers.
#include <slerp.h>
#include <stdio.h>

int main(void) {
    const v128_t rest = wasm_f32x4_make(0, 0, 0, 1), half_turn = wasm_f32x4_make(0, 1, 0, 0);
    const v128_t sixty_degrees = slerp_kernel(rest, half_turn, 1.0f / 3);

    const float y = wasm_f32x4_extract_lane(sixty_degrees, 1);
    printf("y = %f\n", y);
    return 0.499999f < y && y < 0.500001f ? 0 : 1;
}
