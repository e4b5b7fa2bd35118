/** Training and bulk identification on Apache Spark, with the core's own code on each executor. */
@NullMarked
package dev.facespace.spark;

import org.jspecify.annotations.NullMarked;
