/**
 * What is known of a photo beside its faces' features: its hash, its main face, a face's cut-out.
 */
@NullMarked
package dev.facespace.internal.photo;

import org.jspecify.annotations.NullMarked;
