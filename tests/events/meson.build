test_names += ['events/test_events', 'events/test_jumps']
