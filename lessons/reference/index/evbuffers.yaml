# The queue of bytes: 2.1's list of chains, and 1.4's one array.
format: 1
groups:
  - kind: struct
    about: evbuffer
    upstream: {classic: event.h, modern: evbuffer-internal.h}
    names:
      evbuffer:
        also: struct evbuffer
        does:
          classic: A queue of bytes in one array, which holds drained bytes, then the data, and then free room.
          modern: A queue of bytes in a linked list of chains. Programs see only a pointer to it.
        classic: classic-buffers / buffer_made
        modern: modern-evbuffers / buffer_made
      evbuffer_chain:
        about: chain
        does: One block of an evbuffer. It holds `misalign` unused bytes, then `off` bytes of data, and then free room.
        modern: modern-evbuffers / chain_linked
      evbuffer_cb_entry:
        does: One callback on a buffer's list of them, with its argument and flags.
        modern: modern-evbuffers / buffer_callback_added

  - kind: struct
    about: evbuffer
    upstream: include/event2/buffer.h
    names:
      evbuffer_ptr:
        does: A position in a buffer, as the searches return it. Its `pos` is -1 if nothing was found. Any change to the buffer makes it invalid.
        modern: modern-evbuffers / prints "evbuffer_ptr_set"
      evbuffer_iovec:
        does: The address and length of one run of bytes. On Linux it is `struct iovec`.
        modern: modern-evbuffers / step in evbuffer_add_iovec
      evbuffer_cb_info:
        does: What a buffer's callback is told, which is the length before, and how many bytes were added and removed since.
        modern: modern-evbuffers / prints "on_change"

  - kind: field
    about: [evbuffer, chain]
    upstream: {classic: event.h, modern: evbuffer-internal.h}
    names:
      misalign:
        does: How many bytes lie unused in front of the data. Draining raises it, so that no byte has to move.
        classic: classic-buffers / array_advanced
        modern: modern-evbuffers / chain_drained
      "off":
        does: How many bytes of data the block holds. Despite its name, it is a length and not an offset.
        classic: classic-buffers / buffer_grew
        modern: modern-evbuffers / chain_filled
      totallen:
        does: The size of the array. It doubles when the data does not fit, and never shrinks.
        classic: classic-buffers / array_grown
      orig_buffer:
        does: The start of the array. The data starts `misalign` bytes after it.
        classic: classic-buffers / array_advanced
      buffer_len:
        does: The size of a chain's block.
        modern: modern-evbuffers / chain_linked
      total_len:
        does: The length of the buffer, which is the sum of every chain's `off`.
        modern: modern-evbuffers / buffer_grew
      last_with_datap:
        does: The link to the last chain that has data. Adding starts there, since empty chains may follow it.
        modern: modern-evbuffers / chain_filled
      freeze_start:
        also: freeze_end
        does: Whether the front of the buffer refuses changes. `freeze_end` says the same of its back.
        modern: modern-evbuffers / freeze_set

  - kind: function
    about: evbuffer
    upstream: buffer.c
    names:
      evbuffer_new:
        does: Makes an empty buffer, which has no memory for data until something is added.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_free:
        does: Frees a buffer and whatever it still holds.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_get_length:
        does: How many bytes the buffer holds.
        modern: modern-evbuffers / prints "evbuffer_get_length"
      evbuffer_get_contiguous_space:
        does: How many bytes the first chain holds. That many can be used in place with no copy.
        modern: modern-evbuffers / prints "evbuffer_get_contiguous_space"
      evbuffer_add:
        does:
          classic: Copies bytes to the back of the array, after making room with `evbuffer_expand`.
          modern: Copies bytes into the room of the last chain, and the rest into a new one.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_prepend:
        does: Copies bytes to the front of the buffer.
        modern: modern-evbuffers
      evbuffer_add_printf:
        does: Formats text as `printf` does, adds it without its final zero byte, and returns its length.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_add_vprintf:
        does: The same as `evbuffer_add_printf`, with a `va_list`.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_add_iovec:
        does: Copies several runs of bytes to the back, and returns how many bytes that was.
        modern: modern-evbuffers
      evbuffer_add_reference:
        about: [evbuffer, zero copy]
        does: Adds a chain that points at the caller's memory. That memory must stay as it is until the cleanup function is called.
        modern: modern-evbuffers
      evbuffer_add_file:
        does: Adds part of a file. After a success the buffer owns the descriptor, and will close it.
        modern: modern-evbuffers
      evbuffer_expand:
        does:
          classic: Makes room for more bytes, by moving the data to the start of the array if that is enough, and otherwise by growing the array.
          modern: Makes room for more bytes in one chain.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_reserve_space:
        does: Gives the caller room at the back to write into directly. Nothing is added until `evbuffer_commit_space`.
        modern: modern-evbuffers
      evbuffer_commit_space:
        does: Counts the bytes that were written into reserved room as part of the buffer.
        modern: modern-evbuffers
      evbuffer_drain:
        does:
          classic: Discards bytes from the front. Nothing is moved, since only the start of the data advances.
          modern: Discards bytes from the front. A chain that is emptied is freed, and in the next one `misalign` rises.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_remove:
        does: Copies bytes from the front to the caller, drains them, and returns the count.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_add_buffer:
        about: [evbuffer, zero copy]
        does:
          classic: Moves all of one buffer to the back of another. If that is empty the two swap arrays, and otherwise the bytes are copied.
          modern: Moves all of one buffer to the back of another, by relinking its chains. No byte is copied.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_prepend_buffer:
        about: [evbuffer, zero copy]
        does: Moves all of one buffer to the front of another, by relinking its chains.
        modern: modern-evbuffers
      evbuffer_remove_buffer:
        about: [evbuffer, zero copy]
        does: Moves a given number of bytes to another buffer. Whole chains are relinked, and only part of the last one is copied. The source is the first argument.
        modern: modern-evbuffers
      evbuffer_read:
        does: Reads from a descriptor into the buffer with one system call, and returns what that returned.
        classic: classic-buffers
        modern: modern-bufferevents
      evbuffer_write:
        about: [evbuffer, short write]
        does: Writes the buffer to a descriptor with one system call, and drains as much as the kernel took.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_write_atmost:
        does: The same as `evbuffer_write`, with a limit on the number of bytes.
        modern: modern-evbuffers
      evbuffer_ptr_set:
        does: Sets an `evbuffer_ptr` to a position, or moves it forward.
        modern: modern-evbuffers / prints "evbuffer_ptr_set"
      evbuffer_copyout:
        about: [evbuffer, framing]
        does: Copies bytes from the front to the caller, and leaves them in the buffer. It is the way to look at a header before its body has arrived.
        modern: modern-evbuffers
      evbuffer_copyout_from:
        does: The same as `evbuffer_copyout`, from a given position.
        modern: modern-evbuffers
      evbuffer_peek:
        does: Gives the address and length of the data in each chain, without copying or draining.
        modern: modern-evbuffers / prints "evbuffer_peek"
      evbuffer_pullup:
        about: [evbuffer, chain]
        does: Makes the first bytes contiguous, by copying them into one chain if they are not, and returns their address.
        modern: modern-evbuffers / buffer_gathers
      evbuffer_search:
        does: Finds the first occurrence of some bytes, even where they span two chains.
        modern: modern-evbuffers / prints "evbuffer_search"
      evbuffer_search_range:
        does: The same as `evbuffer_search`, but the match must end by a given position.
        modern: modern-evbuffers / prints "evbuffer_search_range"
      evbuffer_find:
        does: Returns the address of the first occurrence of some bytes, or null.
        classic: classic-buffers / prints "evbuffer_find"
        modern: modern-evbuffers / prints "evbuffer_find"
      evbuffer_search_eol:
        about: [evbuffer, framing]
        does: Finds the next end of a line, and says how long that end is.
        modern: modern-evbuffers / prints "evbuffer_search_eol"
      evbuffer_readln:
        about: [evbuffer, framing]
        does: Removes one whole line and returns it, in memory that the caller must free. If no line is complete, it returns null and removes nothing.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_readline:
        about: [evbuffer, framing]
        does: The older form of `evbuffer_readln`, for which either CR or LF ends a line.
        classic: classic-buffers
        modern: modern-evbuffers
      evbuffer_add_cb:
        does: Adds a function to be called whenever the length changes. This is how a bufferevent learns that its output has something to send.
        modern: modern-evbuffers
      evbuffer_remove_cb:
        does: Removes the callback that has a given function and argument.
        modern: modern-evbuffers
      evbuffer_remove_cb_entry:
        does: Removes the callback whose entry `evbuffer_add_cb` returned.
        modern: modern-evbuffers
      evbuffer_setcb:
        does:
          classic: Sets the one function that is called whenever the length changes.
          modern: Replaces all the buffer's callbacks by one, even those that a bufferevent relies on.
        classic: classic-buffers / callback
        modern: modern-evbuffers / prints "evbuffer_setcb"
      evbuffer_cb_set_flags:
        does: Switches a callback on again, given `EVBUFFER_CB_ENABLED`.
        modern: modern-evbuffers / prints "evbuffer_cb_set_flags"
      evbuffer_cb_clear_flags:
        does: Switches a callback off without removing it, given `EVBUFFER_CB_ENABLED`.
        modern: modern-evbuffers / prints "evbuffer_cb_clear_flags"
      evbuffer_defer_callbacks:
        about: [evbuffer, deferred callback]
        does: From now on a base's loop calls the buffer's callbacks, once for any number of changes.
        modern: modern-evbuffers / buffer_notice_deferred
      evbuffer_freeze:
        does: Makes the front or the back refuse changes. A socket bufferevent freezes the ends that only it may use.
        modern: modern-evbuffers
      evbuffer_unfreeze:
        does: Lets a frozen end be changed again.
        modern: modern-evbuffers
      evbuffer_enable_locking:
        does: Gives the buffer a lock, which every call on it then holds.
        modern: modern-evbuffers / prints "evbuffer_enable_locking"
      evbuffer_lock:
        does: Takes the buffer's lock, so that several calls act as one.
        modern: modern-evbuffers / prints "evbuffer_lock"
      evbuffer_unlock:
        does: Releases the lock that `evbuffer_lock` took.
        modern: modern-evbuffers / prints "evbuffer_unlock"
      evbuffer_set_flags:
        does: Sets flags of the buffer. The only one is `EVBUFFER_FLAG_DRAINS_TO_FD`.
        modern: modern-evbuffers / prints "evbuffer_set_flags"
      evbuffer_clear_flags:
        does: Clears flags of the buffer.
        modern: modern-evbuffers / prints "evbuffer_clear_flags"
      evbuffer_align:
        does: Moves the data to the start of the array, which turns the drained bytes into free room.
        classic: classic-buffers / array_realigned
      evbuffer_chain_new:
        about: chain
        modern: modern-evbuffers / chain_linked
      evbuffer_chain_insert:
        about: chain
        modern: modern-evbuffers
      evbuffer_chain_insert_new:
        about: chain
        modern: modern-evbuffers
      evbuffer_chain_free:
        about: chain
        modern: modern-evbuffers
      evbuffer_chain_align:
        about: chain
        modern: modern-evbuffers
      evbuffer_chain_should_realign:
        about: chain
        modern: modern-evbuffers / chain_slid
      evbuffer_expand_singlechain:
        about: chain
        modern: modern-evbuffers
      evbuffer_expand_fast_:
        about: chain
        modern: modern-evbuffers
      advance_last_with_data:
        about: chain
        modern: modern-evbuffers / step in evbuffer_commit_space
      evbuffer_invoke_callbacks_:
        modern: modern-evbuffers
      evbuffer_run_callbacks:
        modern: modern-evbuffers
      evbuffer_deferred_callback:
        about: [evbuffer, deferred callback]
        modern: modern-evbuffers

  - kind: macro
    about: evbuffer
    upstream: {classic: event.h, modern: include/event2/buffer_compat.h}
    names:
      EVBUFFER_LENGTH:
        does: How many bytes the buffer holds.
        classic: classic-buffers / prints "EVBUFFER_LENGTH"
        modern: modern-evbuffers / prints "evbuffer_get_length"
      EVBUFFER_DATA:
        does:
          classic: The address of the data. It is good until the buffer next changes.
          modern: The address of the data, which `evbuffer_pullup` must first copy into one chain.
        classic: classic-buffers / array_advanced
        modern: modern-evbuffers / buffer_gathers

  - kind: flag
    about: [evbuffer, framing]
    upstream: {classic: event.h, modern: include/event2/buffer.h}
    names:
      EVBUFFER_EOL_ANY:
        does: Any run of CR and LF ends a line, so empty lines are skipped.
        classic: classic-buffers / line_found
        modern: modern-evbuffers / line_found
      EVBUFFER_EOL_CRLF:
        does: LF ends a line, with or without CR before it. Most protocols want this.
        classic: classic-buffers / step in evbuffer_readln
        modern: modern-evbuffers / second line_found
      EVBUFFER_EOL_CRLF_STRICT:
        does: Only CR and then LF ends a line.
        classic: classic-buffers / step in evbuffer_readln
        modern: modern-evbuffers / second line_found
      EVBUFFER_EOL_LF:
        does: LF ends a line, and a CR before it stays in the line.
        classic: classic-buffers / step in evbuffer_readln
        modern: modern-evbuffers / prints "EVBUFFER_EOL_LF"
      EVBUFFER_EOL_NUL:
        does: A zero byte ends a line.
        modern: modern-evbuffers / line_found

  - kind: flag
    about: evbuffer
    upstream: include/event2/buffer.h
    names:
      EVBUFFER_PTR_SET:
        also: EVBUFFER_PTR_ADD
        does: Tells `evbuffer_ptr_set` to count from the front. `EVBUFFER_PTR_ADD` counts from the pointer's present position.
        modern: modern-evbuffers / prints "EVBUFFER_PTR_SET"
      EVBUFFER_CB_ENABLED:
        does: A buffer's callback is called only while it has this flag, as it does at first.
        modern: modern-evbuffers / prints "EVBUFFER_CB_ENABLED"
      EVBUFFER_FLAG_DRAINS_TO_FD:
        does: Promises that the data will only be written to a descriptor, which lets libevent use `sendfile`. Our engine stores it, and does not use it.
        modern: modern-evbuffers / prints "EVBUFFER_FLAG_DRAINS_TO_FD"
