/**
 * What Facespace's own packages share. Nothing here or below is API: it may change in any version.
 */
@NullMarked
package dev.facespace.internal;

import org.jspecify.annotations.NullMarked;
