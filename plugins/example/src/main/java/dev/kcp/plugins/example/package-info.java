/** A plugin that uses each extension point once. Start at {@link dev.kcp.plugins.example.ExamplePlugin}. */
package dev.kcp.plugins.example;
