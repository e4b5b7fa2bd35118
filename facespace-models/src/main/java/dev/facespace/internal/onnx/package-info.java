/** Writes networks that their makers publish in other forms as ONNX. Not part of the API. */
@NullMarked
package dev.facespace.internal.onnx;

import org.jspecify.annotations.NullMarked;
