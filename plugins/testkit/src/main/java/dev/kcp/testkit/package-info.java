/**
 * Tests a plugin without a running kcp. {@link dev.kcp.testkit.FakeContext} hosts it, {@link dev.kcp.testkit.Events}
 * makes what hooks would send, and each class named {@code ...Contract} is a JUnit suite to extend.
 */
@NullMarked
package dev.kcp.testkit;

import org.jspecify.annotations.NullMarked;
