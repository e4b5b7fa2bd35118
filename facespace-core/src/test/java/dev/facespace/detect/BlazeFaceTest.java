package dev.facespace.detect;

class BlazeFaceTest extends DetectorContract {
  BlazeFaceTest() {
    super(BlazeFace.standard(), 30);
  }
}
