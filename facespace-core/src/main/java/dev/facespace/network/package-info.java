/** Runs neural networks on pictures, with ONNX Runtime. */
@NullMarked
package dev.facespace.network;

import org.jspecify.annotations.NullMarked;
