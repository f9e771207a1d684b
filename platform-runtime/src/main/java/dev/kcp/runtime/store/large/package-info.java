/** Holds output of over 8 MB in compressed slices, with an abridgement for stages and search. */
package dev.kcp.runtime.store.large;
