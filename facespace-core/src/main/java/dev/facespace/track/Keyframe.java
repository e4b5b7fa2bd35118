package dev.facespace.track;

import dev.facespace.detect.Face;
import dev.facespace.linalg.Matrix;

/**
 * The frame that shows a visit's face best.
 *
 * @param face in that frame's pixels
 * @param signature one row, which can be compared with those of other faces
 */
public record Keyframe(double seconds, Face face, Matrix signature) {}
