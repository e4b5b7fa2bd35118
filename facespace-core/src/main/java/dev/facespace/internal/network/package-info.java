/** Runs neural networks on pictures, with ONNX Runtime. Not part of the API. */
@NullMarked
package dev.facespace.internal.network;

import org.jspecify.annotations.NullMarked;
