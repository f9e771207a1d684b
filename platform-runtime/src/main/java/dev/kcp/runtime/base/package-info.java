/** The lowest area: kcp's home, the caller's environment, JSON, deadlines and logs. It depends on no other area. */
package dev.kcp.runtime.base;
