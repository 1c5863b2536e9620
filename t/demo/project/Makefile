test:
	./check
