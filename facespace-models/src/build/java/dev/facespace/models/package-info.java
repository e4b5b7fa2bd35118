/** Converts the published face networks to ONNX. Runs at build time and does not ship. */
@NullMarked
package dev.facespace.models;

import org.jspecify.annotations.NullMarked;
