/** Nearest-neighbour search: binary-quantized vectors pick candidates, and 8-bit vectors rescore them. */
package dev.kcp.runtime.search.vector;
