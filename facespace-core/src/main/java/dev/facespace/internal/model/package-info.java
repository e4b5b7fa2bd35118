/** Training, calibrating and storing a model. */
@NullMarked
package dev.facespace.internal.model;

import org.jspecify.annotations.NullMarked;
