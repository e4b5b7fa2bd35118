/** Loading native code, sharing a process with its host, and what differs between systems. */
@NullMarked
package dev.facespace.internal.platform;

import org.jspecify.annotations.NullMarked;
