/** Estimates the tokens of a text from a sample of it. */
package dev.kcp.runtime.base.token;
